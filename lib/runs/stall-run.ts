import type { Run, Wait } from '@/lib/db/generated/client'
import { escalate } from '@/lib/decisions/escalate'
import { giveUp, isLearning } from '@/lib/lessons/give-up'
import type { Tx } from '@/lib/projects/transaction'
import type { About } from '@/lib/subject'
import { waitRun } from './wait-run'

const WAITS = {
  stuck: 'decision',
  model: 'model',
  budget: 'budget',
  daily_budget: 'budget',
} satisfies Record<string, Wait>

type Stall = {
  cause: keyof typeof WAITS
  detail: string
  /** What the inbox entry is about, if not the run alone. */
  about?: About
  /** When the cause passes by itself. */
  until?: Date
}

/** A run can't go on by itself, so it waits for a person. One that only learns ends instead. */
export async function stallRun(tx: Tx, run: Run, stall: Stall): Promise<void> {
  const { cause, detail, about = { run }, until } = stall
  if (isLearning(run)) return giveUp(tx, run, detail)
  await escalate(tx, about, cause, detail)
  await waitRun(tx, run, WAITS[cause], until)
}
