import type { Chore } from '@/lib/jobs/chores'
import type { Job, JobName } from '@/lib/jobs/enqueue'
import type { Shift } from '@/lib/jobs/shift'

export type Handler = (job: Job, shift: Shift) => Promise<void>

// Handlers load on first use, so that a worker starts fast and stays small while idle.

/** Runs have a pool of their own, so that agents never crowd out checks and landings. */
export const RUN_JOBS: Record<'run', Handler> = {
  run: async (job, shift) => (await import('./run-agent')).runAgent(job, shift),
}

export const BOARD_JOBS: Record<Exclude<JobName, 'run'>, Handler> = {
  land: async (job, shift) => (await import('@/lib/merges/land')).land(job, shift),
  'publish-receipts': async (job) =>
    (await import('@/lib/receipts/publish-receipts')).publishReceipts(job),
  deploy: async (job, shift) => (await import('@/lib/deploys/deploy')).deploy(job, shift),
  deliver: async (job, shift) => (await import('@/lib/notifications/deliver')).deliver(job, shift),
  'tag-release': async (job, shift) =>
    (await import('@/lib/releases/tag-release')).tagRelease(job, shift),
  'gather-lessons': async (job) =>
    (await import('@/lib/lessons/gather-lessons')).gatherLessons(job),
  'group-findings': async (job) =>
    (await import('@/lib/patterns/group-findings')).groupFindings(job),
  'propose-rules': async (job) => (await import('@/lib/patterns/propose-rules')).proposeRules(job),
  'wake-run': async (job) => (await import('@/lib/runs/wait-run')).wakeRun(job),
  'check-change': async (job, shift) =>
    (await import('@/lib/changes/check-change')).checkChange(job, shift),
  'check-branch': async (job, shift) =>
    (await import('@/lib/checks/check-branch')).checkBranch(job, shift),
}

const MINUTE_MS = 60_000

export const CHORES: Record<string, Chore> = {
  'take-turns': {
    firstAfterMs: 1_000,
    everyMs: 1_000,
    run: async () => (await import('@/lib/jobs/take-turns')).takeTurns(),
  },
  'watch-branches': {
    firstAfterMs: 1_000,
    everyMs: 2_000,
    run: async () => (await import('@/lib/merges/watch-branches')).watchBranches(),
  },
  'watch-forges': {
    firstAfterMs: 2_000,
    everyMs: 2_000,
    run: async () => (await import('@/lib/forges/watch-forges')).watchForges(),
  },
  'raise-decisions': {
    firstAfterMs: MINUTE_MS,
    everyMs: 10 * MINUTE_MS,
    run: async () => (await import('@/lib/decisions/raise-decisions')).raiseDecisions(),
  },
  'tally-cards': {
    firstAfterMs: 5 * MINUTE_MS,
    everyMs: 10 * MINUTE_MS,
    run: async () => (await import('@/lib/metrics/tally-cards')).tallyRecentCards(),
  },
  'follow-the-log': {
    firstAfterMs: 1_000,
    everyMs: 1_000,
    run: async () => (await import('@/lib/notifications/follow-log')).followLog(),
  },
  'forget-old-deliveries': {
    firstAfterMs: 60 * MINUTE_MS,
    everyMs: 6 * 60 * MINUTE_MS,
    run: async () => (await import('@/lib/notifications/delivery-log')).forgetOldDeliveries(),
  },
  'remove-worktrees': {
    firstAfterMs: 3_000,
    everyMs: 3_000,
    run: async () => (await import('@/lib/worktrees/clean-up')).cleanUp(),
  },
  'group-findings': {
    firstAfterMs: MINUTE_MS,
    everyMs: 5 * MINUTE_MS,
    run: async () => (await import('@/lib/patterns/group-findings')).groupAllFindings(),
  },
  'archive-requirements': {
    firstAfterMs: 10 * MINUTE_MS,
    everyMs: 60 * MINUTE_MS,
    run: async () => (await import('@/lib/lessons/archive-requirement')).archiveOldRequirements(),
  },
  'end-strays': {
    firstAfterMs: 500,
    everyMs: 10 * MINUTE_MS,
    run: async () => (await import('@/lib/sandbox/end-strays')).endStrays(),
  },
  'sweep-caches': {
    firstAfterMs: MINUTE_MS,
    everyMs: 10 * MINUTE_MS,
    run: async () => (await import('@/lib/worktrees/sweep')).sweepCaches(),
  },
  // The remedy may have been a restart with another key in the environment.
  'try-the-model-again': {
    firstAfterMs: 1_000,
    everyMs: 60 * MINUTE_MS,
    run: async () => (await import('@/lib/runs/resume-runs')).tryModelAgain(),
  },
}
