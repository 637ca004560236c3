import type { z } from 'zod'
import { db } from '@/lib/db/client'
import { Prisma } from '@/lib/db/generated/client'
import type { Actor } from '@/lib/people/actor'
import { InProject, viewProject } from '@/lib/projects/access'
import { requiredText } from '@/lib/text'

const { sql, join } = Prisma

const MOST_OF_A_KIND = 8

export const SearchBoard = InProject.extend({ q: requiredText(200) })
export type SearchBoard = z.infer<typeof SearchBoard>

/** `key` is of the page that shows it. */
export type Hit = {
  kind: 'requirement' | 'card' | 'finding'
  id: number
  key: string
  title: string
}

/**
 * The newest that hold every word, after any whose key was typed. Words match anywhere,
 * as Chinese has no spaces to split at.
 */
export async function searchBoard(
  actor: Actor,
  input: SearchBoard,
): Promise<{ items: Hit[]; next: null }> {
  const { id } = await viewProject(actor, input.project)
  const typed = input.q.normalize('NFKC')
  const words = input.q.split(/\s+/).map((word) => `%${word.replace(/[\\%_]/g, '\\$&')}%`)
  const holdsAll = (text: Prisma.Sql): Prisma.Sql =>
    join(
      words.map((word) => sql`${text} ILIKE ${word}`),
      ' AND ',
    )
  const keys = ['', 'R-', 'T-'].map((prefix) => prefix + typed.toUpperCase())
  const hits = await db.$queryRaw<Hit[]>`
    SELECT 'requirement' AS kind, id, key, title FROM "Requirement"
      WHERE "projectId" = ${id} AND key = ANY(${keys})
    UNION ALL SELECT 'card', id, key, title FROM "Card"
      WHERE "projectId" = ${id} AND key = ANY(${keys})
    UNION ALL (SELECT 'requirement', id, key, title FROM "Requirement"
      WHERE "projectId" = ${id} AND key <> ALL(${keys}) AND ${holdsAll(sql`title || ' ' || body`)}
      ORDER BY id DESC LIMIT ${MOST_OF_A_KIND})
    UNION ALL (SELECT 'card', id, key, title FROM "Card"
      WHERE "projectId" = ${id} AND key <> ALL(${keys})
        AND ${holdsAll(sql`title || ' ' || (contract ->> 'goal')`)}
      ORDER BY id DESC LIMIT ${MOST_OF_A_KIND})
    UNION ALL (SELECT 'finding', f.id, c.key, f.title FROM "Finding" f
      JOIN "Round" r ON r.id = f."roundId" JOIN "Change" h ON h.id = r."changeId"
      JOIN "Card" c ON c.id = h."cardId"
      WHERE c."projectId" = ${id} AND ${holdsAll(sql`f.title || ' ' || f.file`)}
      ORDER BY f.id DESC LIMIT ${MOST_OF_A_KIND})`
  return { items: hits, next: null }
}
