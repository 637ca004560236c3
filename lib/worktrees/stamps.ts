import { chmodSync, lstatSync, readdirSync, type Stats } from 'node:fs'
import { setImmediate as yieldToOthers } from 'node:timers/promises'

/** A path as it was last seen. No command can write a file and keep its inode and change time. */
export type Stamp = { inode: number; changedMs: number; children?: Map<string, Stamp> }

const LOOKS_PER_TURN = 2_000

export function blankStamp(): Stamp {
  return { inode: -1, changedMs: -1 }
}

/**
 * Brings the stamps of a folder up to date, and answers which paths came, went or changed.
 * It reads only the folders that changed, and follows no link.
 */
export async function restamp(root: string, top: Stamp): Promise<string[]> {
  const differing: string[] = []
  const pending: [string, Stamp][] = [['', top]]
  for (let looks = 1, next = pending.pop(); next; looks++, next = pending.pop()) {
    const [path, stamp] = next
    const stat = statOf(`${root}/${path}`)
    if (!isCurrent(stamp, stat)) {
      if (path) differing.push(path)
      const names = new Set(stat?.isDirectory() ? namesIn(`${root}/${path}`, stat) : [])
      const earlier = stamp.children ?? new Map<string, Stamp>()
      for (const [name, child] of earlier) {
        if (!names.has(name)) listAll(within(path, name), child, differing)
      }
      const children = [...names].map((name) => [name, earlier.get(name) ?? blankStamp()] as const)
      stamp.children = stat?.isDirectory() ? new Map(children) : undefined
      stamp.inode = stat?.ino ?? 0
      stamp.changedMs = stat?.ctimeMs ?? 0
    }
    for (const [name, child] of stamp.children ?? []) pending.push([within(path, name), child])
    if (looks % LOOKS_PER_TURN === 0) await yieldToOthers()
  }
  return differing
}

/** Whoever removes a file changes its folder, and folders are few. */
export function areFoldersCurrent(folder: string, stamp: Stamp): boolean {
  if (!isCurrent(stamp, statOf(folder))) return false
  for (const [name, child] of stamp.children ?? []) {
    if (child.children && !areFoldersCurrent(`${folder}/${name}`, child)) return false
  }
  return true
}

export function stampAt(top: Stamp, path: string): Stamp | undefined {
  return path.split('/').reduce<Stamp | undefined>((at, name) => at?.children?.get(name), top)
}

function isCurrent({ inode, changedMs }: Stamp, stat: Stats | undefined): boolean {
  return inode === (stat?.ino ?? 0) && changedMs === (stat?.ctimeMs ?? 0)
}

function statOf(path: string): Stats | undefined {
  // The kernel takes no longer path, but a command can make one.
  if (path.length > 1_000 && Buffer.byteLength(path) >= 4_096) return undefined
  return lstatSync(path, { throwIfNoEntry: false })
}

function namesIn(folder: string, { mode }: Stats): string[] {
  // Git records no rights of a folder, so locking one is no change, and must not last.
  if ((mode & 0o700) !== 0o700) chmodSync(folder, mode | 0o700)
  return readdirSync(folder)
}

function listAll(path: string, { children }: Stamp, paths: string[]): void {
  paths.push(path)
  for (const [name, child] of children ?? []) listAll(within(path, name), child, paths)
}

function within(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name
}
