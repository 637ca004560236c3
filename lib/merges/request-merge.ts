import type { Card } from '@/lib/cards/card'
import { currentChange } from '@/lib/changes/current-change'
import { openDecision } from '@/lib/decisions/open-decision'
import { digestOf } from '@/lib/digest'
import type { Tx } from '@/lib/projects/transaction'

/** The card's change is through review, and now needs a signature. */
export async function requestMerge(tx: Tx, card: Card, accepted?: string): Promise<void> {
  const { id: change, commit } = await currentChange(tx.db, card)
  const { requirement, changes } = await tx.db.card.update({
    where: { id: card.id },
    data: { cleared: true },
    select: {
      requirement: { select: { authorId: true } },
      changes: { select: { authorId: true } },
    },
  })
  const authors = [requirement, ...changes].flatMap((work) => work?.authorId ?? [])
  const contract = digestOf(card.contract)
  const { branch } = card
  await openDecision(
    tx,
    { card },
    { kind: 'merge', contract, change, commit, branch, accepted },
    { authors },
  )
}
