import { readdirSync, readFileSync, readlinkSync } from 'node:fs'

/** An id is used again, so a process is known by its start too. */
export type Process = { pid: number; parent: number; name: string; started: string }

/** A process and all that descend from it. */
export function familyOf(pid: number): Process[] {
  const own = read(pid)
  return own ? [own, ...childrenOf(pid).flatMap(familyOf)] : []
}

export function childrenOf(pid: number): number[] {
  const threads = unlessGone(() => readdirSync(`/proc/${pid}/task`)) ?? []
  const lists = threads.map((thread) =>
    unlessGone(() => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8')),
  )
  return lists.join(' ').split(' ').filter(Boolean).map(Number)
}

/** Those that work in the folder. */
export function processesIn(folder: string): Process[] {
  return livingProcesses().filter(({ pid }) =>
    unlessGone(() => readlinkSync(`/proc/${pid}/cwd`))?.startsWith(folder),
  )
}

export function isAlive({ pid, started }: Process): boolean {
  return read(pid)?.started === started
}

function livingProcesses(): Process[] {
  return readdirSync('/proc').flatMap((name) => (Number(name) && read(Number(name))) || [])
}

function read(pid: number): Process | undefined {
  const stat = unlessGone(() => readFileSync(`/proc/${pid}/stat`, 'utf8'))
  const [, name = '', rest = ''] = stat?.match(/\((.*)\) (.*)/s) ?? []
  const [state, parent, ...more] = rest.split(' ')
  if (state && state !== 'Z') return { pid, parent: Number(parent), name, started: `${more[17]}` }
}

function unlessGone<T>(look: () => T): T | undefined {
  try {
    return look()
  } catch {
    return undefined
  }
}
