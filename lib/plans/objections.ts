import type { Db } from '@/lib/db/client'
import type { Finding } from '@/lib/db/generated/client'
import { isBlocking } from '@/lib/reviews/verdict'

export type Objection = Finding & { reviewer: string }

/** The P0 and P1 findings that stand after each lane's last look at the requirement's plan. */
export async function objectionsTo(client: Db, requirementId: number): Promise<Objection[]> {
  const rounds = await client.round.findMany({
    where: { plan: { requirementId } },
    orderBy: { id: 'desc' },
    distinct: 'reviewer',
    include: { findings: { where: { state: 'open' }, orderBy: { id: 'asc' } } },
  })
  return rounds
    .flatMap(({ reviewer, findings }) => findings.map((finding) => ({ ...finding, reviewer })))
    .filter(isBlocking)
}
