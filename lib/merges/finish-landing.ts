import { record } from '@/lib/audit/event'
import { blockCard } from '@/lib/cards/block-card'
import type { Blocked } from '@/lib/cards/blocked'
import { type Card, loadCard } from '@/lib/cards/card'
import { moveCard } from '@/lib/cards/move-card'
import type { Landing } from '@/lib/db/generated/client'
import type { Clone } from '@/lib/git/clone'
import { asBoard, type Tx } from '@/lib/projects/transaction'
import { finishRequirement } from '@/lib/requirements/finish-requirement'
import { schedule } from '@/lib/schedule/schedule'
import { storable } from '@/lib/text'
import { LandedCommit } from './landed-commit'
import { type Delivery, pushLanding } from './push-landing'
import { readEntries } from './queue'
import { wakeQueue } from './wake-queue'

const RETRY_MS = { checkout: 1_500, unconfirmed: 3_000 }
const LONGEST_RETRY_MS = 15_000

/** Delivers a saved landing, and records what became of it. Any worker can, any number of times. */
export async function finishLanding(clone: Clone, landing: Landing): Promise<Delivery> {
  const delivery = await pushLanding(clone, landing)
  await asBoard(landing.projectId, async (tx) => {
    const where = { id: landing.id, state: 'pushing' } as const
    if (!(await tx.db.landing.count({ where }))) return
    if (delivery.is === 'landed') return recordLanding(tx, landing)
    if (delivery.is !== 'unconfirmed') await tx.db.landing.delete({ where })
    await holdCards(tx, landing.cardIds, 'blocked' in delivery ? delivery.blocked : null)
  })
  return delivery
}

/** Says what the cards wait for, and has the queue try again. */
export async function holdCards(tx: Tx, ids: number[], blocked: Blocked | null): Promise<void> {
  for (const { card } of await readEntries(tx.db, tx.project.id, { id: { in: ids } })) {
    await blockCard(tx, card, blocked && { ...blocked, detail: storable(blocked.detail) })
  }
  if (!blocked) return
  const { cause } = blocked
  wakeQueue(
    tx,
    cause === 'checkout' || cause === 'unconfirmed' ? RETRY_MS[cause] : LONGEST_RETRY_MS,
  )
}

async function recordLanding(tx: Tx, landing: Landing): Promise<void> {
  const { id, branch, from, to, checks } = landing
  await tx.db.landing.update({ where: { id }, data: { state: 'landed', bundle: null } })
  record(tx, 'branch.moved', null, { landing: id, branch, from, to, checks })
  for (const landed of LandedCommit.array().parse(landing.commits)) {
    await markMerged(tx, await loadCard(tx.db, landed.card), landed.commit)
  }
  await schedule(tx)
}

export async function markMerged(
  tx: Tx,
  card: Card,
  commit: string,
  { outside = false, unverified = false } = {},
): Promise<void> {
  const set = { landedCommit: commit, landedAt: new Date(), unverified }
  await moveCard(tx, card, 'merged', { set })
  record(tx, 'card.landed', card, { commit, branch: card.branch, outside, unverified })
  await finishRequirement(tx, card.requirementId)
}
