import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

/** Makes the folder again unless it was made from exactly these sources. */
export async function whenStale(
  folder: string,
  sources: string[],
  make: () => Promise<void>,
): Promise<void> {
  const stamp = join(folder, '.sources')
  const digest = digestOfFiles(sources.flatMap(filesUnder))
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return
  rmSync(stamp, { force: true })
  await make()
  writeFileSync(stamp, digest)
}

export function filesUnder(path: string): string[] {
  if (!existsSync(path)) return []
  if (!statSync(path).isDirectory()) return [path]
  return readdirSync(path).flatMap((name) => filesUnder(join(path, name)))
}

function digestOfFiles(paths: string[]): string {
  const hash = createHash('sha256')
  for (const path of paths.filter((path) => !path.endsWith('.test.ts')).sort()) {
    hash.update(`${path}\0`).update(readFileSync(path))
  }
  return hash.digest('hex')
}
