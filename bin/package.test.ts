import { mkdirSync, readFileSync, statSync, symlinkSync } from 'node:fs'
import { join, relative, resolve } from 'node:path'
import { execa } from 'execa'
import { extract } from 'tar'
import { beforeAll, expect, onTestFinished, test } from 'vitest'
import { filesUnder } from '@/bin/tasks/stale'
import { dataPath } from '@/lib/instance/paths'
import { name, version } from '@/package.json'
import { startInstance } from '@/testing/instance'

const tarball = dataPath(`${name}-${version}.tgz`)
const root = dataPath('package')
let files

beforeAll(async () => {
  await execa('npm', ['pack', '--ignore-scripts', '--silent', '--pack-destination', dataPath()])
  await extract({ file: tarball, cwd: dataPath() })
  files = filesUnder(root).map((file) => relative(root, file))
}, 180_000)

test('the tarball is small, and holds no secret and no path of the machine that built it', () => {
  const checkout = `${process.cwd()}/`
  const holdsPath = (file) => {
    const text = readFileSync(join(root, file), 'latin1')
    return [`"${checkout}`, `"${process.cwd()}"`, `file://${checkout}`].some((path) =>
      text.includes(path),
    )
  }

  expect(statSync(tarball).size).toBeLessThan(25_000_000)
  expect(files.filter((file) => /(^|\/)(\.env[^/]*|\.npmrc|secret\.key)$/.test(file))).toEqual([])
  expect(files.filter(holdsPath)).toEqual([])
})

test('the tarball runs outside the checkout, with only its native packages beside it', async () => {
  mkdirSync(join(root, 'node_modules'))
  symlinkSync(resolve('node_modules/@ast-grep'), join(root, 'node_modules/@ast-grep'))
  const board = await startInstance({
    command: join(root, 'dist/countersign.js'),
    env: { DATABASE_URL: process.env.DATABASE_URL },
  })
  onTestFinished(board.stop)

  expect((await fetch(`${board.url}/api/health`)).status).toBe(200)
  const page = await (await fetch(`${board.url}/setup?token=${board.setupToken}`)).text()
  const [styles] = page.match(/\/_next\/static\/[^"]+\.css/)
  expect((await fetch(board.url + styles)).status).toBe(200)
})
