import type { Card } from '@/lib/cards/card'
import { moveCard } from '@/lib/cards/move-card'
import { sendToCoder } from '@/lib/cards/send-to-coder'
import type { Cause } from '@/lib/db/generated/enums'
import { escalate } from '@/lib/decisions/escalate'
import type { Tx } from '@/lib/projects/transaction'

/** No coder may write .countersign/, so a rule or knowledge card goes back to people. */
export async function sendBack(tx: Tx, card: Card, cause: Cause, note = ''): Promise<void> {
  if (card.kind === 'code' || card.kind === 'revert') return sendToCoder(tx, card, cause, note)
  if (card.state === 'review') await moveCard(tx, card, 'rejected', { reason: cause })
  await escalate(tx, { card }, 'proposal', note)
}
