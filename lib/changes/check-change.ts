import { blockCard } from '@/lib/cards/block-card'
import { explainBlock } from '@/lib/cards/blocked'
import { type Card, loadCard } from '@/lib/cards/card'
import { sendBack } from '@/lib/cards/send-back'
import { failuresOfBranch } from '@/lib/checks/red-branch'
import type { Bench } from '@/lib/checks/run-checks'
import { type Db, db } from '@/lib/db/client'
import type { Change, Prisma } from '@/lib/db/generated/client'
import { escalate } from '@/lib/decisions/escalate'
import { fetchTip } from '@/lib/git/clone'
import type { Job } from '@/lib/jobs/enqueue'
import { lastingFault } from '@/lib/jobs/fault'
import type { Shift } from '@/lib/jobs/shift'
import { whileWanted } from '@/lib/jobs/while-wanted'
import { loadProject } from '@/lib/projects/project'
import { openProjectClone } from '@/lib/projects/sync-project'
import { asBoard, type Tx } from '@/lib/projects/transaction'
import { loadRuleset, workflowIn } from '@/lib/rulesets/load-ruleset'
import { ACTIVE_STATES } from '@/lib/runs/run'
import { schedule } from '@/lib/schedule/schedule'
import { actOnEvidence } from './act-on-evidence'
import { Report } from './change'
import { restoreChange } from './current-change'
import { gatherEvidence } from './gather-evidence'
import { rebaseCard, saveFooting } from './rebase-card'
import { makeChange, submitChange } from './submit-change'

type Submitted = { card: Card; change: Change }

const BEING_CHECKED = {
  state: 'in_progress',
  paused: false,
  project: { paused: false },
  takenBy: null,
  runs: { none: { state: { in: ACTIVE_STATES } } },
} satisfies Prisma.CardWhereInput

/** Runs the checks on a card's change, and sends the card to review or back to its coder. */
export async function checkChange({ id }: Job, shift: Shift): Promise<void> {
  const submitted = await awaitingChecks(db, id)
  if (!submitted) return
  const isWanted = async () => (await db.card.count({ where: { id, ...BEING_CHECKED } })) > 0
  try {
    await whileWanted(shift.signal, isWanted, (signal) => check(submitted, signal))
  } catch (error) {
    shift.signal.throwIfAborted()
    if (!(await isWanted())) return
    const why = lastingFault(error, shift.tries)
    await whileSubmitted(submitted, (tx, card) => escalate(tx, { card }, 'stuck', why))
  }
}

async function check(submitted: Submitted, signal: AbortSignal): Promise<void> {
  const { card, change } = submitted
  const { projectId } = card
  const project = await loadProject(projectId)
  const ruleset = await loadRuleset(projectId, card.ruleset)
  const clone = await openProjectClone(project)
  const bench = { project, ruleset, clone, signal, tip: card.tip ?? undefined }
  await restoreChange(clone, change)
  if (card.blocked && (await fetchTip(clone, card.branch)) !== card.tip) {
    return resubmitOnTip(bench, submitted)
  }

  const evidence = await gatherEvidence(bench, card, change)
  const alreadyRed = await failuresOfBranch(
    bench,
    evidence.checks.filter(({ passed }) => !passed),
  )
  const workflow = workflowIn(ruleset, card.workflow)
  await whileSubmitted(submitted, (tx, card) =>
    actOnEvidence(tx, { card, change, workflow }, evidence, alreadyRed),
  )
}

async function awaitingChecks(client: Db, cardId: number): Promise<Submitted | null> {
  const change = await client.change.findFirst({
    where: { cardId, card: BEING_CHECKED },
    orderBy: { id: 'desc' },
  })
  if (!change) return null
  const card = await loadCard(client, cardId)
  const isDue = card.blocked ? explainBlock(card.blocked)?.cause === 'red_branch' : !change.evidence
  return isDue ? { card, change } : null
}

/** The card may have moved on while the checks ran. Then their result changes nothing. */
function whileSubmitted(
  { card, change }: Submitted,
  work: (tx: Tx, card: Card) => Promise<void>,
): Promise<void> {
  return asBoard(card.projectId, async (tx) => {
    const now = await awaitingChecks(tx.db, card.id)
    if (now?.change.id !== change.id) return
    await work(tx, now.card)
    await schedule(tx)
  })
}

async function resubmitOnTip({ clone }: Bench, submitted: Submitted): Promise<void> {
  const { card, change } = submitted
  const footing = await rebaseCard(clone, card)
  const isClean = footing && footing.conflicts.length === 0 && footing.edits.length > 0
  const made = isClean && (await makeChange(clone, card, footing, Report.parse(change.report)))
  await whileSubmitted(submitted, async (tx, card) => {
    await blockCard(tx, card, null)
    if (!made) return sendBack(tx, card, 'conflict')
    const { runId, authorId } = change
    await submitChange(tx, await saveFooting(tx, card, footing), { ...made, runId, authorId })
  })
}
