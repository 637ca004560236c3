import type { Run } from '@/lib/db/generated/client'
import { escalate } from '@/lib/decisions/escalate'
import { Failure, messageOf } from '@/lib/failure'
import { enqueue, type Job } from '@/lib/jobs/enqueue'
import { log } from '@/lib/log'
import { claimRun, inRun, isHeld, RunLost } from '@/lib/runs/claim-run'
import { waitRun } from '@/lib/runs/wait-run'
import type { Shift } from './jobs'
import { work } from './loop'
import { openSession } from './session'
import { STAGES } from './stages/stages'

const HOLD_CHECK_MS = 500
const TRIES_BEFORE_ASKING = 4

/** Works on a run until it ends or waits, is taken away, or the worker has to leave. */
export async function runAgent({ id }: Job, shift: Shift): Promise<void> {
  const run = await claimRun(id, shift.workerId)
  if (!run) return
  const lost = new AbortController()
  const stopWithShift = () => lost.abort()
  shift.signal.addEventListener('abort', stopWithShift)
  const watch = setInterval(async () => {
    if (!(await isHeld(run).catch(() => true))) lost.abort()
  }, HOLD_CHECK_MS)

  try {
    await workOn(run, shift, lost.signal)
  } catch (error) {
    if (!(error instanceof RunLost)) throw error
  } finally {
    clearInterval(watch)
    shift.signal.removeEventListener('abort', stopWithShift)
  }
}

async function workOn(run: Run, shift: Shift, signal: AbortSignal): Promise<void> {
  try {
    const stage = STAGES[run.stage]
    if (!stage) throw new Error(`There is no stage ${run.stage}`)
    const session = await openSession(run, stage, signal)
    if (!session || (await work(session, shift.isEnding)) !== 'working') return
  } catch (error) {
    if (error instanceof RunLost) throw error
    if (!signal.aborted) return afterFault(run, shift, error)
  }
  await inRun(run, async (tx) => enqueue(tx, 'run', run.id))
}

/** A passing fault is cured by the job's next try. One that stays goes to a person. */
async function afterFault(run: Run, { tries }: Shift, error: unknown): Promise<void> {
  log.warn({ subject: run.subject, run: run.id, err: error }, 'a run was interrupted')
  const isFull = /ENOSPC|No space left on device/.test(messageOf(error))
  const mayPass = !isFull && (!(error instanceof Failure) || error.code === 'unavailable')
  if (mayPass && tries < TRIES_BEFORE_ASKING) throw error
  const why = isFull ? "The worker's disk is full. Free some space, then retry." : messageOf(error)
  await inRun(run, async (tx) => {
    await escalate(tx, { run }, 'stuck', why)
    await waitRun(tx, run, 'decision')
  })
}
