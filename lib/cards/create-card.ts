import { record } from '@/lib/audit/event'
import type { Contract } from '@/lib/contracts/contract'
import type { Prisma } from '@/lib/db/generated/client'
import { digestOf } from '@/lib/digest'
import type { Tx } from '@/lib/projects/transaction'
import { type Card, parseCard } from './card'

type NewCard = Pick<
  Prisma.CardUncheckedCreateInput,
  'kind' | 'requirementId' | 'branch' | 'priority' | 'workflow' | 'ruleset'
> & { contract: Contract }

export async function createCard(tx: Tx, card: NewCard): Promise<Card> {
  const { title } = card.contract
  const key = `T-${++tx.project.lastCard}`
  const row = await tx.db.card.create({
    data: { ...card, projectId: tx.project.id, key, title, state: 'init' },
  })
  record(tx, 'card.created', row, { title, kind: row.kind, contract: digestOf(card.contract) })
  return parseCard(row)
}
