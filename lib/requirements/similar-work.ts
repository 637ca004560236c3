import type { z } from 'zod'
import { db } from '@/lib/db/client'
import type { Actor } from '@/lib/people/actor'
import { InProject, viewProject } from '@/lib/projects/access'
import { text } from '@/lib/text'
import { termsOf } from './terms'

export const FindSimilarWork = InProject.extend({ text: text(50_000) })
export type FindSimilarWork = z.infer<typeof FindSimilarWork>

export type Work = { key: string; kind: 'requirement' | 'card'; title: string; state: string }

const MOST_SHOWN = 6

/** Past and open work that reads like this text. No model is asked. */
export async function findSimilarWork(
  actor: Actor,
  input: FindSimilarWork,
): Promise<{ items: Work[] }> {
  const { id } = await viewProject(actor, input.project)
  return { items: await similarWork(id, input.text, { limit: MOST_SHOWN }) }
}

/** Best first. A term counts double in a title, and more the rarer it is in the project. */
export async function similarWork(
  projectId: string,
  words: string,
  { limit, except = 0 }: { limit: number; except?: number },
): Promise<Work[]> {
  const terms = termsOf(words)
  if (terms.length === 0) return []
  return db.$queryRaw<Work[]>`
    WITH work AS MATERIALIZED (
      SELECT key, 'requirement' AS kind, title, state::text, "createdAt",
        lower(title || ' ' || left(body, 1000)) AS words
      FROM "Requirement" WHERE "projectId" = ${projectId} AND id <> ${except} AND route IS NULL
      UNION ALL
      SELECT key, 'card', title, CASE WHEN "rolledBackAt" IS NOT NULL THEN 'rolled_back'
          WHEN "landedAt" IS NOT NULL THEN 'merged' ELSE state::text END,
        "createdAt", lower(title || ' ' || left(contract->>'goal', 1000))
      FROM "Card" WHERE "projectId" = ${projectId} AND "requirementId" IS DISTINCT FROM ${except}
    ), hits AS (
      SELECT work.*, (1 + sign(strpos(lower(title), term)))
        * ln(1 + (SELECT count(*) FROM work)::float / count(*) OVER (PARTITION BY term)) AS weight
      FROM work JOIN unnest(${terms}::text[]) AS term ON strpos(words, term) > 0
    )
    SELECT key, kind, title, state FROM hits GROUP BY key, kind, title, state, "createdAt"
    HAVING count(*) >= ${Math.min(terms.length, 2)}
    ORDER BY sum(weight) DESC, "createdAt" DESC LIMIT ${limit}`
}
