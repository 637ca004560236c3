import { loadCard } from '@/lib/cards/card'
import { OPEN_STATES } from '@/lib/cards/transitions'
import { type CheckOutcome, Evidence } from '@/lib/changes/change'
import { type Changed, changedCards } from '@/lib/changes/changed-cards'
import { presenceOf } from '@/lib/changes/presence'
import { fingerprintOf } from '@/lib/git/diff'
import type { Commit } from '@/lib/git/history'
import { treeOf } from '@/lib/git/tree'
import { asBoard } from '@/lib/projects/transaction'
import { issueReceipt } from '@/lib/receipts/issue-receipt'
import { schedule } from '@/lib/schedule/schedule'
import { markMerged } from './mark-merged'
import { readEntries } from './queue'
import { isLanding } from './refuse-while-landing'
import { isAuthorised } from './review-signatures'
import type { Target } from './stack-cards'
import { authorityOf } from './terms'

/** How others have moved a branch. Without `since`, the board doesn't know where it was before. */
export type OutsideMove = Target & { since?: string; paths?: string[]; commits: Commit[] }

/** Finds the open cards whose change somebody has merged by hand. */
export async function noticeMerges(move: OutsideMove): Promise<void> {
  const { project, clone, branch, tip, paths, commits } = move
  const open = { projectId: project.id, branch, state: { in: OPEN_STATES }, tip: { not: tip } }
  const candidates = await changedCards(open, paths)
  if (candidates.length === 0) return
  const byFingerprint = new Map<string, string>()
  for (const { id, parents } of commits) {
    if (parents[0]) byFingerprint.set(await fingerprintOf(clone, parents[0], id), id)
  }
  for (const candidate of candidates.reverse()) {
    const presence = await presenceOf(clone, candidate.change, tip)
    const exact = byFingerprint.get(candidate.change.fingerprint)
    if (presence === 'absent' || (presence === 'mixed' && !exact)) continue
    const commit = exact ?? tip
    await recordMerge(candidate, commit, await treeOf(clone, commit))
  }
}

/** `tested` is the change on a later tip, if the queue has tested it there. */
export function recordMerge(
  { card: seen, change }: Changed,
  commit: string,
  tree: string,
  tested?: { tree: string; checks: CheckOutcome[] },
): Promise<void> {
  return asBoard(seen.projectId, async (tx) => {
    const card = await loadCard(tx.db, seen.id)
    // A landing that is under way finds its own result.
    if (!OPEN_STATES.includes(card.state) || (await isLanding(tx.db, card))) return
    const [entry] = await readEntries(tx.db, card.projectId, { id: card.id })
    const isSigned = entry?.change.id === change.id && isAuthorised(await authorityOf(tx), entry)
    // A stacked change holds the work of other cards too, which this signature doesn't cover.
    const isAsSubmitted = tree === change.tree && change.base === card.tip
    const isVerified = isSigned && (isAsSubmitted || tree === tested?.tree)
    await markMerged(tx, card, commit, { outside: true, unverified: !isVerified })
    if (isVerified) {
      const landed = { card: card.id, decision: entry.decision.id, commit, tree }
      const { checks } = tree === tested?.tree ? tested : Evidence.parse(change.evidence)
      await issueReceipt(tx, landed, { tip: commit, checks })
    }
    await schedule(tx)
  })
}
