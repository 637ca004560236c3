import { z } from 'zod'
import { record } from '@/lib/audit/event'
import { Failure } from '@/lib/failure'
import type { Actor } from '@/lib/people/actor'
import { inProject } from '@/lib/projects/transaction'
import { startRun } from '@/lib/runs/start-run'
import { schedule } from '@/lib/schedule/schedule'
import { requiredText, text } from '@/lib/text'
import { moveRequirement } from './move-requirement'
import { findRequirement, OnRequirement } from './requirement'

export const EditDraft = OnRequirement.extend({
  title: requiredText(200).optional(),
  body: text(50_000).optional(),
  /** `false` files it. */
  draft: z.boolean().default(true),
})
export type EditDraft = z.infer<typeof EditDraft>

export function editDraft(actor: Actor, input: EditDraft): Promise<{ key: string }> {
  return inProject(actor, input.project, 'member', async (tx) => {
    const { id, key, state, authorId } = await findRequirement(
      tx.db,
      tx.project.id,
      input.requirement,
    )
    if (state !== 'draft') throw new Failure('conflict', '{key} is no longer a draft.', { key })
    const requirement = await tx.db.requirement.update({
      where: { id },
      data: { title: input.title, body: input.body, authorId: authorId ?? actor.id },
    })
    record(tx, 'requirement.edited', requirement, { title: requirement.title })
    if (!input.draft) {
      await moveRequirement(tx, requirement, 'analysing')
      await startRun(tx, { requirement }, { stage: 'spec' })
      await schedule(tx)
    }
    return { key }
  })
}
