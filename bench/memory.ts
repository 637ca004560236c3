import { readdirSync, readFileSync } from 'node:fs'

/** The proportional set size of a process and all below it, in megabytes. It needs Linux. */
export function memoryOf(pid: number): number {
  try {
    const kilobytes = readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8').match(/^Pss: +(\d+)/m)?.[1]
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').match(/\d+/g) ?? [],
    )
    return children.reduce((sum, child) => sum + memoryOf(Number(child)), Number(kilobytes) / 1_024)
  } catch (error) {
    if (process.platform === 'linux' && /ENOENT|ESRCH/.test(String(error))) return 0
    throw error
  }
}
