import { blockCard } from '@/lib/cards/block-card'
import { type Card, parseCard } from '@/lib/cards/card'
import { sendToCoder } from '@/lib/cards/send-to-coder'
import { escalate } from '@/lib/decisions/escalate'
import { withdrawDecisions } from '@/lib/decisions/withdraw-decisions'
import { enqueue } from '@/lib/jobs/enqueue'
import type { Tx } from '@/lib/projects/transaction'

/** The card fails only what its branch fails too. That is said once, however many cards wait. */
export async function waitForGreen(tx: Tx, card: Card, failing: string[]): Promise<void> {
  const detail = failing.join(', ')
  await blockCard(tx, card, { cause: 'red_branch', detail })
  await escalate(tx, { project: tx.project }, 'red_branch', detail)
}

/** The branch may be green again. If it is not, the waiting cards will say so anew. */
export async function recheckWaitingCards(tx: Tx): Promise<void> {
  await withdrawDecisions(tx, { content: { path: ['cause'], equals: 'red_branch' } })
  for (const card of await waitingCards(tx)) enqueue(tx, 'check-change', card.id)
}

/** A person wants the coders to mend the failure themselves. */
export async function releaseWaitingCards(tx: Tx): Promise<void> {
  for (const card of await waitingCards(tx)) {
    await blockCard(tx, card, null)
    await sendToCoder(tx, card, 'checks')
  }
}

async function waitingCards(tx: Tx): Promise<Card[]> {
  const rows = await tx.db.card.findMany({
    where: {
      projectId: tx.project.id,
      state: 'in_progress',
      blocked: { path: ['cause'], equals: 'red_branch' },
    },
  })
  return rows.map(parseCard)
}
