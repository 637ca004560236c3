import { z } from 'zod'
import { record } from '@/lib/audit/event'
import { enqueue } from '@/lib/jobs/enqueue'
import type { Actor } from '@/lib/people/actor'
import { requeueRuns } from '@/lib/runs/wait-run'
import { schedule } from '@/lib/schedule/schedule'
import { InProject } from './access'
import { inProject, type Tx } from './transaction'

export const PauseProject = InProject.extend({ paused: z.boolean().default(true) })
export type PauseProject = z.infer<typeof PauseProject>

/** Every agent stops at once, and later goes on from its last saved step. */
export function pauseProject(
  actor: Actor,
  { project, paused }: PauseProject,
): Promise<{ paused: boolean }> {
  return inProject(actor, project, 'approver', async (tx) => {
    if (tx.project.paused === paused) return { paused }
    await tx.db.project.update({ where: { id: tx.project.id }, data: { paused } })
    tx.project.paused = paused
    record(tx, paused ? 'project.paused' : 'project.resumed', null)
    if (paused) await requeueRuns(tx, { state: 'running' })
    else await resumeChecks(tx)
    await schedule(tx)
    return { paused }
  })
}

async function resumeChecks(tx: Tx): Promise<void> {
  const where = { projectId: tx.project.id, state: 'in_progress' } as const
  for (const { id } of await tx.db.card.findMany({ where, select: { id: true } })) {
    enqueue(tx, 'check-change', id)
  }
}
