import type { Job } from '@/lib/jobs/enqueue'

/** What a handler knows of the worker that runs it. */
export type Shift = {
  workerId: string
  /** How many times this job has been taken, from 1. */
  tries: number
  /** The worker wants to stop, and waits a little for work to reach a good place. */
  isEnding(): boolean
  /** The worker stops now. */
  signal: AbortSignal
}

export type Handler = (job: Job, shift: Shift) => Promise<void>

// Handlers load on first use, so that a worker starts fast and stays small while idle.

/** Runs have a pool of their own, so that agents never crowd out checks and landings. */
export const RUN_JOBS: Record<string, Handler> = {
  run: async (job, shift) => (await import('./run-agent')).runAgent(job, shift),
}

export const BOARD_JOBS: Record<string, Handler> = {
  'wake-run': async (job) => (await import('@/lib/runs/wait-run')).wakeRun(job),
  'check-change': async (job, { signal }) =>
    (await import('@/lib/changes/check-change')).checkChange(job, signal),
  'check-branch': async (job, { signal }) =>
    (await import('@/lib/checks/check-branch')).checkBranch(job, signal),
}
