import type { Run } from '@/lib/db/generated/client'
import { requireRoom } from '@/lib/instance/disk'
import { enqueue, type Job } from '@/lib/jobs/enqueue'
import { lastingFault } from '@/lib/jobs/fault'
import type { Shift } from '@/lib/jobs/shift'
import { whileWanted } from '@/lib/jobs/while-wanted'
import { log } from '@/lib/log'
import { claimRun, inRun, isHeld, RunLost } from '@/lib/runs/claim-run'
import { stallRun } from '@/lib/runs/stall-run'
import { work } from './loop'
import { closeSession, openSession } from './session'
import { STAGES } from './stages/stages'

/** Works on a run until it ends or waits, is taken away, or the worker has to leave. */
export async function runAgent({ id }: Job, shift: Shift): Promise<void> {
  const run = await claimRun(id, shift.workerId)
  if (!run) return
  log.info({ ...aboutOf(run), attempt: run.attempt, step: run.stepCount }, 'took a run')
  try {
    await whileWanted(
      shift.signal,
      () => isHeld(run),
      (signal) => workOn(run, shift, signal),
    )
  } catch (error) {
    if (!(error instanceof RunLost)) throw error
  }
}

async function workOn(run: Run, shift: Shift, signal: AbortSignal): Promise<void> {
  try {
    requireRoom()
    const session = await openSession(run, STAGES[run.stage], signal)
    if (!session) return
    const progress = await work(session, shift.isEnding).finally(() => closeSession(session))
    if (progress !== 'working') return
  } catch (error) {
    if (error instanceof RunLost) throw error
    if (!signal.aborted) {
      log.warn({ ...aboutOf(run), err: error }, 'a run was interrupted')
      const detail = lastingFault(error, shift.tries)
      return inRun(run, (tx) => stallRun(tx, run, { cause: 'stuck', detail }))
    }
  }
  await inRun(run, async (tx) => enqueue(tx, 'run', run.id))
}

function aboutOf({ projectId, subject, id, stage }: Run): object {
  return { projectId, subject, run: id, stage }
}
