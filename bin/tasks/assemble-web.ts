import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { filesUnder } from '@/bin/tasks/stale'

// Native packages are installed for each machine, and the rest is never loaded.
const LEFT_OUT = /^node_modules\/(@ast-grep|@img|sharp|typescript)\/|\.(map|nft\.json)$/

/**
 * Gathers Next's standalone output. Only the named parts are taken, because Next copies `.env`
 * and any source that it suspects is read. Links become files, because npm doesn't pack them.
 */
export function assembleWeb(target: string): void {
  const copy = (root: string, part: string) => {
    for (const file of filesUnder(join(root, part))) {
      const path = relative(root, file)
      if (LEFT_OUT.test(path)) continue
      mkdirSync(dirname(join(target, path)), { recursive: true })
      copyFileSync(file, join(target, path))
    }
  }
  copy('.next/standalone', '.next')
  copy('.next/standalone', 'node_modules')
  copy('.', '.next/static')
  copy('.', 'public')
  writeFileSync(join(target, 'package.json'), '{ "private": true }\n')

  const settings = join(target, '.next/required-server-files.json')
  const here = JSON.stringify(process.cwd()).slice(0, -1)
  writeFileSync(settings, readFileSync(settings, 'utf8').replaceAll(here, '".'))
}
