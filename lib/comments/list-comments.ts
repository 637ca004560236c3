import type { z } from 'zod'
import { db } from '@/lib/db/client'
import type { Comment } from '@/lib/db/generated/client'
import { type Page, Paging, pageOf } from '@/lib/db/page'
import type { Actor } from '@/lib/people/actor'
import { InProject, viewProject } from '@/lib/projects/access'
import { text } from '@/lib/text'
import { screenOf } from '@/lib/views/screen'

export const ListComments = InProject.extend({ ...Paging.shape, subject: text(20).toUpperCase() })
export type ListComments = z.infer<typeof ListComments>

type CommentItem = Omit<Comment, 'projectId'>

export async function listComments(actor: Actor, input: ListComments): Promise<Page<CommentItem>> {
  const project = await viewProject(actor, input.project)
  const rows = await db.comment.findMany({
    where: { projectId: project.id, subject: input.subject, id: { gt: input.after } },
    orderBy: { id: 'asc' },
    take: input.limit + 1,
    omit: { projectId: true },
  })
  const { redact } = await screenOf(project)
  const shown = rows.map(async (row) => ({ ...row, body: await redact(row.body) }))
  return pageOf(await Promise.all(shown), input.limit, ({ id }) => id)
}
