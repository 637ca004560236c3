import { type NewEvent, record } from '@/lib/audit/event'
import type { Run, RunState } from '@/lib/db/generated/client'
import type { Tx } from '@/lib/projects/transaction'

export const ACTIVE_STATES: RunState[] = ['queued', 'running', 'waiting']

export function recordOnRun(
  tx: Tx,
  type: NewEvent['type'],
  run: Pick<Run, 'id' | 'subject' | 'ruleset'>,
  data: NewEvent['data'] = {},
): void {
  record(tx, type, { key: run.subject, ruleset: run.ruleset }, { run: run.id, ...data })
}
