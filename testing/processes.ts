import { readdirSync, readFileSync, readlinkSync } from 'node:fs'

/** An id is used again, so a process is known by its start too. */
export type Process = { pid: number; parent: number; name: string; started: string }

/** A process and all that descend from it. */
export function familyOf(pid: number): Process[] {
  const all = livingProcesses()
  const family = all.filter((each) => each.pid === pid)
  for (const member of family) family.push(...all.filter(({ parent }) => parent === member.pid))
  return family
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

function unlessGone(look: () => string): string | undefined {
  try {
    return look()
  } catch {
    return undefined
  }
}
