import { cpSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'

// Vitest kills its workers before they can tidy up, but removes the folder around their data.
const { VITEST, COUNTERSIGN_DATA } = process.env
let home = VITEST && COUNTERSIGN_DATA ? dirname(COUNTERSIGN_DATA) : undefined

export function newFolder() {
  if (!home) {
    const folder = mkdtempSync(join(tmpdir(), 'countersign-repositories-'))
    process.once('exit', () => rmSync(folder, { recursive: true, force: true }))
    home = folder
  }
  return mkdtempSync(join(home, 'repository-'))
}

// Most tests start from the same files, and a copy is far quicker than the runs of git that made it.
const copies = new Map<string, string>()

export function keepCopy(key: string, path: string) {
  if (copies.has(key)) return
  const copy = newFolder()
  cpSync(path, copy, { recursive: true })
  copies.set(key, copy)
}

/** The answer is whether there was one. */
export function putCopy(key: string, path: string) {
  const copy = copies.get(key)
  if (copy) cpSync(copy, path, { recursive: true })
  return copy !== undefined
}
