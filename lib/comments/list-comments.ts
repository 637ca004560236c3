import type { z } from 'zod'
import { db } from '@/lib/db/client'
import type { Comment } from '@/lib/db/generated/client'
import { type Page, Paging, pageOf } from '@/lib/db/page'
import type { Actor } from '@/lib/people/actor'
import { InProject, viewProject } from '@/lib/projects/access'
import { text } from '@/lib/text'

export const ListComments = InProject.extend({ ...Paging.shape, subject: text(20).toUpperCase() })
export type ListComments = z.infer<typeof ListComments>

export type CommentItem = Omit<Comment, 'projectId'>

export async function listComments(actor: Actor, input: ListComments): Promise<Page<CommentItem>> {
  const { id: projectId } = await viewProject(actor, input.project)
  const rows = await db.comment.findMany({
    where: { projectId, subject: input.subject, id: { gt: input.after } },
    orderBy: { id: 'asc' },
    take: input.limit + 1,
    omit: { projectId: true },
  })
  return pageOf(rows, input.limit, ({ id }) => id)
}
