import { escalate } from '@/lib/decisions/escalate'
import { giveUp, isLearning } from '@/lib/lessons/give-up'
import { waitRun } from '@/lib/runs/wait-run'
import { saveStep } from './save-step'
import type { Progress, Session } from './session'

/** A person decides. If the run goes on, it does so in a fresh conversation. */
export async function halt(session: Session, why: string): Promise<Progress> {
  const { run } = session
  await saveStep(session, { kind: 'halt', body: why, text: why, outcome: 'error' }, async (tx) => {
    if (isLearning(run)) return giveUp(tx, run, why)
    await escalate(tx, { run }, 'stuck', why)
    await waitRun(tx, run, 'decision')
  })
  return 'waiting'
}
