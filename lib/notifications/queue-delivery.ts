import type { Delivery } from '@/lib/db/generated/client'
import { enqueue } from '@/lib/jobs/enqueue'
import type { Tx } from '@/lib/projects/transaction'

/** A channel has a queue of its own, so a slow receiver holds up no other. */
export function queueDelivery(tx: Tx, { id, channelId, dueAt }: Delivery): void {
  enqueue(tx, 'deliver', id, { queue: `channel-${channelId}`, runAt: dueAt })
}
