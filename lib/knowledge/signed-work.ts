import { db } from '@/lib/db/client'

export type SignedWork = {
  key: string
  title: string
  kind: 'spec' | 'design'
  revision: number
  signedAt: string
}

const MOST_SHOWN = 30

/** Each requirement's last signed spec and design, where they hold every word. Newest first. */
export async function signedWork(projectId: string, query: string): Promise<SignedWork[]> {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean)
  const rows = await db.$queryRaw<(Omit<SignedWork, 'signedAt'> & { signedAt: Date })[]>`
    SELECT r.key, r.title, kind, revision, "signedAt" FROM "Requirement" r, LATERAL (
      (SELECT 'spec' AS kind, revision, "signedAt", content FROM "Spec"
        WHERE "requirementId" = r.id AND "signedAt" IS NOT NULL ORDER BY revision DESC LIMIT 1)
      UNION ALL
      (SELECT 'design', revision, "signedAt", content FROM "Plan"
        WHERE "requirementId" = r.id AND "signedAt" IS NOT NULL ORDER BY revision DESC LIMIT 1)
    ) signed
    WHERE r."projectId" = ${projectId} AND NOT EXISTS (
      SELECT FROM unnest(${words}::text[]) AS word WHERE strpos(lower(concat_ws(' ',
        r.title, content->>'summary', content->>'design', content->>'limits', content->>'risks',
        jsonb_path_query_array(content, 'strict $.**.text')
      )), word) = 0)
    ORDER BY "signedAt" DESC, kind LIMIT ${MOST_SHOWN}`
  return rows.map((row) => ({ ...row, signedAt: row.signedAt.toISOString() }))
}
