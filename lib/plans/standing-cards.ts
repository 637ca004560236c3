import { type Card, parseCard } from '@/lib/cards/card'
import { OPEN_STATES } from '@/lib/cards/transitions'
import type { Db } from '@/lib/db/client'
import type { Prisma } from '@/lib/db/generated/client'
import { digestOf } from '@/lib/digest'
import type { PlannedCard } from './plan'

export type StandingCard = Card & { dependsOn: string[] }

/** The cards that a plan can build on: open ones, and those whose change is on the branch. */
export async function standingCards(
  client: Db,
  where: Prisma.CardWhereInput,
): Promise<StandingCard[]> {
  const stands = [{ state: { in: OPEN_STATES } }, { landedAt: { not: null }, rolledBackAt: null }]
  const rows = await client.card.findMany({
    where: { AND: [where, { OR: stands }] },
    orderBy: { id: 'asc' },
    include: { dependencies: { select: { on: { select: { key: true } } } } },
  })
  return rows.map(({ dependencies, ...row }) => ({
    ...parseCard(row),
    dependsOn: dependencies.map(({ on }) => on.key),
  }))
}

export function cardsOf(client: Db, requirementId: number): Promise<StandingCard[]> {
  return standingCards(client, { requirementId, kind: 'code' })
}

type Signable = Pick<PlannedCard, 'contract' | 'dependsOn'>

export function differs(a: Signable, b: Signable): boolean {
  const signed = ({ contract, dependsOn }: Signable) => digestOf([contract, dependsOn.toSorted()])
  return signed(a) !== signed(b)
}
