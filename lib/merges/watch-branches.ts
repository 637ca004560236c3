import { db } from '@/lib/db/client'
import type { Project } from '@/lib/projects/project'

const WATCHED_AFTER_LANDING_MS = 7 * 86_400_000

/** The project's own branch, and any other that a card is on its way to or lately landed on. */
export async function watchedBranches({ id: projectId, branch }: Project): Promise<string[]> {
  const since = new Date(Date.now() - WATCHED_AFTER_LANDING_MS)
  const others = await db.card.groupBy({
    by: ['branch'],
    where: {
      projectId,
      branch: { not: branch },
      OR: [{ state: { in: ['in_progress', 'review', 'rejected'] } }, { landedAt: { gt: since } }],
    },
  })
  // Another branch is most often a hotfix, so it goes first.
  return [...others.map((card) => card.branch), branch]
}
