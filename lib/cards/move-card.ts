import { record } from '@/lib/audit/event'
import { type CardState, Prisma } from '@/lib/db/generated/client'
import { withdrawDecisions } from '@/lib/decisions/withdraw-decisions'
import { Failure } from '@/lib/failure'
import type { Tx } from '@/lib/projects/transaction'
import { stopRuns } from '@/lib/runs/stop-runs'
import { type Card, parseCard } from './card'
import { TRANSITIONS } from './transitions'

type Move = {
  reason?: string
  /** Other columns that change with the move. */
  set?: Omit<Prisma.CardUncheckedUpdateInput, 'state'>
}

const LEFT_BEHIND = { blocked: Prisma.DbNull, cleared: false, takenBy: null, takeoverBranch: null }

/** Whatever ran or waited on the card belonged to the state that it leaves, and ends with it. */
export async function moveCard(
  tx: Tx,
  card: Card,
  to: CardState,
  { reason, set }: Move = {},
): Promise<Card> {
  const { key, state: from } = card
  if (!TRANSITIONS[from].includes(to)) {
    throw new Failure('conflict', "{key} is {from}, so it can't become {to}.", { key, from, to })
  }
  await stopRuns(tx, { cardId: card.id })
  await withdrawDecisions(tx, { cardId: card.id })
  const row = await tx.db.card.update({
    where: { id: card.id, state: from },
    data: { state: to, movedAt: new Date(), ...LEFT_BEHIND, ...set },
  })
  record(tx, 'card.moved', row, { from, to, reason })
  return parseCard(row)
}
