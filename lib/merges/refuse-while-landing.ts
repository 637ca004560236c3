import type { Card } from '@/lib/cards/card'
import { Failure } from '@/lib/failure'
import type { Tx } from '@/lib/projects/transaction'

/** A push that has begun can't be called back, so its result must be known first. */
export async function refuseWhileLanding(tx: Tx, { id, key }: Card): Promise<void> {
  if (await tx.db.landing.count({ where: { state: 'pushing', cardIds: { has: id } } })) {
    throw new Failure('conflict', '{key} is landing. Wait until the result is known.', { key })
  }
}
