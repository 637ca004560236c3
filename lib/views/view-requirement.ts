import type { z } from 'zod'
import { readTiles } from '@/lib/board/read-tiles'
import type { Tile } from '@/lib/board/tile'
import { db } from '@/lib/db/client'
import type { Attachment, Requirement } from '@/lib/db/generated/client'
import type { Actor } from '@/lib/people/actor'
import { viewProject } from '@/lib/projects/access'
import { findRequirement, type OnRequirement } from '@/lib/requirements/requirement'
import { type Ceremony, readCeremony } from './read-ceremony'
import { type Delivery, readDelivery } from './read-delivery'
import { type Revisions, readRevisions } from './read-revisions'
import { readSubject, type SubjectView } from './read-subject'
import { screenOf } from './screen'

type Written = 'key' | 'title' | 'body' | 'authorId' | 'origin' | 'route' | 'routedTo'
type Chosen = 'state' | 'size' | 'sizeFixed' | 'workflow' | 'priority'

export type RequirementView = SubjectView &
  Revisions &
  Delivery & {
    requirement: Pick<Requirement, Written | Chosen> & { author: string | null; at: string }
    /** Why it was cancelled. */
    reason: string | null
    /** It has one while it is worked out, or waits for a decision of its own. */
    tile: Tile | null
    ceremony: Ceremony
    additions: { id: number; author: string; text: string; at: string }[]
    attachments: Pick<Attachment, 'id' | 'name' | 'type' | 'size'>[]
  }

export async function viewRequirement(
  actor: Actor,
  input: z.infer<typeof OnRequirement>,
): Promise<RequirementView> {
  const project = await viewProject(actor, input.project)
  const [row, screen] = await Promise.all([
    findRequirement(db, project.id, input.requirement),
    screenOf(project),
  ])
  const { id: requirementId, key, title, body, authorId, origin, route, routedTo } = row
  const owner = { requirementId, cardId: null }
  // The decisions are read first, so that the revision which one of them names is there too.
  const subject = await readSubject(actor, project, { subject: key, owner }, screen)
  const own = { where: { requirementId }, orderBy: { id: 'asc' } } as const
  const [revisions, delivery, ceremony, [tile = null], additions, attachments, author, reason] =
    await Promise.all([
      readRevisions(requirementId),
      readDelivery(project, requirementId),
      readCeremony(project, row),
      readTiles(project, { keys: [key] }),
      db.addition.findMany(own),
      db.attachment.findMany({ ...own, select: { id: true, name: true, type: true, size: true } }),
      db.user.findUnique({ where: { id: authorId ?? '' }, select: { name: true } }),
      row.state === 'cancelled' ? reasonOf(row) : null,
    ])
  const { state, size, sizeFixed, workflow, priority } = row
  const written = await screen.redactAll({
    ...revisions,
    ...delivery,
    tile,
    attachments,
    reason,
    requirement: {
      key,
      title,
      body,
      authorId,
      origin,
      route,
      routedTo,
      state,
      size,
      sizeFixed,
      workflow,
      priority,
      author: author?.name ?? null,
      at: row.createdAt.toISOString(),
    },
    additions: additions.map(({ id, author, text, createdAt }) => {
      return { id, author, text, at: createdAt.toISOString() }
    }),
  })
  return { ...subject, ...written, ceremony }
}

async function reasonOf({ projectId, key }: Requirement): Promise<string | null> {
  const [move] = await db.$queryRaw<{ reason: string | null }[]>`
    SELECT data->>'reason' AS reason FROM "Event"
    WHERE "projectId" = ${projectId} AND subject = ${key} AND type = 'requirement.moved'
    ORDER BY seq DESC LIMIT 1`
  return move?.reason ?? null
}
