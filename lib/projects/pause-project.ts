import { z } from 'zod'
import { record } from '@/lib/audit/event'
import type { Actor } from '@/lib/people/actor'
import { requeueRuns } from '@/lib/runs/wait-run'
import { schedule } from '@/lib/schedule/schedule'
import { InProject } from './access'
import { inProject } from './transaction'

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
    await schedule(tx)
    return { paused }
  })
}
