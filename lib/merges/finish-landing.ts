import { record } from '@/lib/audit/event'
import { blockCard } from '@/lib/cards/block-card'
import type { Blocked } from '@/lib/cards/blocked'
import { loadCard } from '@/lib/cards/card'
import { CheckOutcome } from '@/lib/changes/change'
import type { Landing } from '@/lib/db/generated/client'
import { requestDeploy } from '@/lib/deploys/request-deploy'
import { mergeRequest } from '@/lib/forges/merge-request'
import type { Clone } from '@/lib/git/clone'
import { asBoard, type Tx } from '@/lib/projects/transaction'
import { issueReceipt } from '@/lib/receipts/issue-receipt'
import { schedule } from '@/lib/schedule/schedule'
import { storable } from '@/lib/text'
import { LandedCommit } from './landed-commit'
import { markMerged } from './mark-merged'
import { type Delivery, type Landed, pushLanding } from './push-landing'
import { readEntries } from './queue'
import { wakeQueue } from './wake-queue'

const RETRY_MS: Partial<Record<Blocked['cause'], number>> = {
  checkout: 1_500,
  unconfirmed: 3_000,
  repository: 15_000,
}

/** Delivers a saved landing, and records what became of it. Any worker can, any number of times. */
export async function finishLanding(clone: Clone, landing: Landing): Promise<Delivery> {
  const delivery = await (landing.requestId ? mergeRequest : pushLanding)(clone, landing)
  await asBoard(landing.projectId, async (tx) => {
    const where = { id: landing.id, state: 'pushing' } as const
    if (!(await tx.db.landing.count({ where }))) return
    if (delivery.is === 'landed') return recordLanding(tx, landing, delivery.as)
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
  // A request has no time here, as it waits for news from its forge.
  const afterMs = blocked && RETRY_MS[blocked.cause]
  if (afterMs) wakeQueue(tx, afterMs)
}

async function recordLanding(tx: Tx, landing: Landing, result?: Landed): Promise<void> {
  const { id, projectId, branch, from, cardIds } = landing
  const asTested = { to: landing.to, commits: LandedCommit.array().parse(landing.commits) }
  const { to, commits, unverified } = result ?? { ...asTested, unverified: false }
  const checks = unverified ? [] : CheckOutcome.array().parse(landing.checks)
  const data = { state: 'landed', bundle: null, to, commits, checks } as const
  await tx.db.landing.update({ where: { id }, data })
  record(tx, 'branch.moved', null, { landing: id, branch, from, to, checks })
  for (const landed of commits) {
    await markMerged(tx, await loadCard(tx.db, landed.card), landed.commit, { unverified })
    if (!unverified) await issueReceipt(tx, landed, { tip: to, checks })
  }
  // Otherwise the move holds the work of others, which the queue has yet to look at.
  if (!unverified) {
    await tx.db.branch.updateMany({ where: { projectId, name: branch }, data: { landed: to } })
    if (branch === tx.project.branch) await requestDeploy(tx, to, cardIds)
  }
  await schedule(tx)
}
