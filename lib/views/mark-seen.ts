import { z } from 'zod'
import { findCard } from '@/lib/cards/card'
import { db } from '@/lib/db/client'
import type { Actor } from '@/lib/people/actor'
import { InProject, viewProject } from '@/lib/projects/access'
import { findRequirement } from '@/lib/requirements/requirement'
import { text } from '@/lib/text'

export const MarkSeen = InProject.extend({
  subject: text(20).toUpperCase(),
  mark: z.string().regex(/^(spec|plan|file):\w{1,64}$/),
  seen: z.boolean(),
})
export type MarkSeen = z.infer<typeof MarkSeen>

/** A person's own bookmark, which follows them from phone to desk. It is no event. */
export async function markSeen(actor: Actor, input: MarkSeen): Promise<void> {
  const { subject, mark } = input
  const { id: projectId } = await viewProject(actor, input.project)
  await (subject.startsWith('R-') ? findRequirement : findCard)(db, projectId, subject)
  const row = { userId: actor.id, projectId, subject, mark }
  if (input.seen) await db.seen.createMany({ data: row, skipDuplicates: true })
  else await db.seen.deleteMany({ where: row })
}
