import type { Tx } from '@/lib/projects/transaction'

/**
 * Work for a worker. A job names its project and the row that it is about, and reads the rest
 * when it runs. It may run twice, so it first looks whether there is still something to do.
 */
export type Job = { projectId: string; id: number }

export type NewJob = {
  /** The name of its handler in `agents/jobs.ts`. */
  name: string
  payload: Job
  /** A waiting job with the same key is replaced. */
  key: string
  /** Jobs of one queue run one at a time. */
  queue?: string
  runAt?: Date
}

export function enqueue(
  tx: Tx,
  name: string,
  id = 0,
  options: Pick<NewJob, 'queue' | 'runAt'> = {},
): void {
  const projectId = tx.project.id
  tx.jobs.push({ name, payload: { projectId, id }, key: `${name}:${projectId}:${id}`, ...options })
}
