import { readdirSync, readFileSync } from 'node:fs'
import type { Entry, Next } from './entry'
import { actionsIn, pageIn } from './pages'
import { routesIn } from './routes'

/** Every way into the board, found from the source tree and the tables. */
export async function findEntries(next: Next): Promise<Entry[]> {
  const files = ['app', 'components', 'lib'].flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => `${folder}/${path}`),
  )
  const sources = files.filter((file) => /(?<!\.test)\.[jt]sx?$/.test(file)).sort()
  const found = await Promise.all(
    sources.map(async (file) => {
      if (/^app\/(.*\/)?page\.\w+$/.test(file)) return [await pageIn(file, next)]
      if (/^app\/(.*\/)?route\.\w+$/.test(file)) return routesIn(file)
      const source = readFileSync(file, 'utf8')
      if (/^\s+['"]use server['"]/m.test(source)) throw new Error(`${file} has an inline action`)
      return /^['"]use server['"]/m.test(source) ? actionsIn(file, next) : []
    }),
  )
  return found.flat()
}
