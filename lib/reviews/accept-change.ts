import type { Card } from '@/lib/cards/card'
import { moveCard } from '@/lib/cards/move-card'
import { requestMerge } from '@/lib/merges/request-merge'
import type { Tx } from '@/lib/projects/transaction'

/** A person overrules the review. The commit is the same, so its checks still count. */
export async function acceptChange(tx: Tx, rejected: Card, reason: string): Promise<void> {
  const reopened = await moveCard(tx, rejected, 'in_progress', { reason })
  await requestMerge(tx, await moveCard(tx, reopened, 'review'), reason)
}
