import type { z } from 'zod'
import { record } from '@/lib/audit/event'
import { type Card, findCard, OnCard } from '@/lib/cards/card'
import { moveCard } from '@/lib/cards/move-card'
import { rebaseCard, saveFooting } from '@/lib/changes/rebase-card'
import { withdrawDecisions } from '@/lib/decisions/withdraw-decisions'
import { Failure } from '@/lib/failure'
import { fetchRef } from '@/lib/git/clone'
import { commitTree, writeTree } from '@/lib/git/commit'
import { branchRef } from '@/lib/git/names'
import { pushRef } from '@/lib/git/push'
import { refuseWhileLanding } from '@/lib/merges/refuse-while-landing'
import type { Actor } from '@/lib/people/actor'
import { openProjectClone } from '@/lib/projects/sync-project'
import { inProject, type Tx } from '@/lib/projects/transaction'
import { stopRuns } from '@/lib/runs/stop-runs'
import { schedule } from '@/lib/schedule/schedule'

export const TakeOverCard = OnCard
export type TakeOverCard = z.infer<typeof TakeOverCard>

/** Stops the agent, and puts the card's work on a branch of the repository for a person. */
export async function takeOverCard(actor: Actor, input: TakeOverCard): Promise<{ branch: string }> {
  const { project, card } = await inProject(actor, input.project, 'approver', async (tx) => {
    const card = await findCard(tx.db, tx.project.id, input.card)
    return { project: tx.project, card: await hold(tx, card, actor) }
  })
  if (card.takeoverBranch) return { branch: card.takeoverBranch }

  const clone = await openProjectClone(project)
  const footing = await rebaseCard(clone, card)
  if (!footing) throw new Failure('conflict', 'The cards that it depends on conflict.')
  const { base, edits } = footing
  const tree = await writeTree(clone, base, edits)
  const work = await commitTree(clone, { tree, parent: base, message: `${card.key} so far` })
  // A branch from an earlier take-over may hold a person's commits, so it is never moved.
  let branch = `countersign/${card.key}`
  for (let n = 2; await fetchRef(clone, branchRef(branch)); n++)
    branch = `countersign/${card.key}-${n}`
  await pushRef(clone, { ref: branchRef(branch), to: edits.length ? work : base, expect: null })

  await inProject(actor, input.project, 'approver', async (tx) => {
    const now = await findCard(tx.db, project.id, card.key)
    if (!now.takenBy || now.takeoverBranch) throw new Failure('stale', 'The card has moved on.')
    await saveFooting(tx, card, footing)
    await tx.db.card.update({ where: { id: card.id }, data: { takeoverBranch: branch } })
    record(tx, 'card.taken_over', card, { branch })
  })
  return { branch }
}

async function hold(tx: Tx, found: Card, actor: Actor): Promise<Card> {
  if (found.takenBy) return found
  await refuseWhileLanding(tx, found)
  const needs = await tx.db.dependency.count({
    where: { cardId: found.id, on: { landedAt: null, cleared: false } },
  })
  if (needs) throw new Failure('conflict', 'The cards that it depends on are not ready.')
  let card = found.state === 'review' ? await moveCard(tx, found, 'rejected') : found
  if (card.state !== 'in_progress') card = await moveCard(tx, card, 'in_progress')
  await stopRuns(tx, { cardId: card.id })
  await withdrawDecisions(tx, { cardId: card.id })
  await tx.db.card.update({ where: { id: card.id }, data: { takenBy: actor.id } })
  await schedule(tx)
  return card
}
