import type { Run } from '@/lib/db/generated/client'
import type { Tx } from '@/lib/projects/transaction'
import { type About, subjectColumns } from '@/lib/subject'
import { storable } from '@/lib/text'

/** Without a role, the workflow's role for the stage does the work. */
type Assignment = Pick<Run, 'stage'> & Partial<Pick<Run, 'cause' | 'note' | 'role'>>

/** Queues a run. `schedule` gives it a slot. */
export function startRun(tx: Tx, about: About, assignment: Assignment): Promise<Run> {
  const note = storable(assignment.note ?? '')
  return tx.db.run.create({
    data: { projectId: tx.project.id, ...subjectColumns(about), ...assignment, note },
  })
}
