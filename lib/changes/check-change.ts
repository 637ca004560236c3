import { record } from '@/lib/audit/event'
import { blockCard } from '@/lib/cards/block-card'
import { explainBlock } from '@/lib/cards/blocked'
import { type Card, loadCard } from '@/lib/cards/card'
import { moveCard } from '@/lib/cards/move-card'
import { sendToCoder } from '@/lib/cards/send-to-coder'
import { waitForGreen } from '@/lib/checks/red-branch'
import { type Bench, runChecks } from '@/lib/checks/run-checks'
import { type Db, db } from '@/lib/db/client'
import type { Change } from '@/lib/db/generated/client'
import { escalate } from '@/lib/decisions/escalate'
import { fetchTip } from '@/lib/git/clone'
import type { Job } from '@/lib/jobs/enqueue'
import { requestMerge } from '@/lib/merges/request-merge'
import { loadProject } from '@/lib/projects/project'
import { openProjectClone } from '@/lib/projects/sync-project'
import { asBoard, type Tx } from '@/lib/projects/transaction'
import { loadRuleset, workflowIn } from '@/lib/rulesets/load-ruleset'
import { ACTIVE_STATES } from '@/lib/runs/run'
import { startRun } from '@/lib/runs/start-run'
import { schedule } from '@/lib/schedule/schedule'
import type { Workflow } from '@/lib/workflows/workflow'
import { type Evidence, Report } from './change'
import { restoreChange } from './current-change'
import { gatherEvidence } from './gather-evidence'
import { rebaseCard, saveFooting } from './rebase-card'
import { makeChange, submitChange } from './submit-change'

type Submitted = { card: Card; change: Change }

/** Runs the checks on a card's change, and sends the card to review or back to its coder. */
export async function checkChange({ projectId, id }: Job, signal: AbortSignal): Promise<void> {
  const submitted = await awaitingChecks(db, id)
  if (!submitted) return
  const { card, change } = submitted
  const project = await loadProject(projectId)
  const ruleset = await loadRuleset(projectId, card.ruleset)
  const clone = await openProjectClone(project)
  const bench = { project, ruleset, clone, signal, tip: card.tip ?? undefined }
  await restoreChange(clone, change)
  if (card.blocked && (await fetchTip(clone, card.branch)) !== card.tip) {
    return resubmitOnTip(bench, submitted)
  }

  const workflow = workflowIn(ruleset, card.workflow)
  const evidence = await gatherEvidence(bench, card, change)
  const alreadyRed = await failuresOfBranch(bench, card, evidence)
  await whileSubmitted(submitted, async (tx, card) => {
    const passed = evidence.passed && bringsRequiredTest(workflow, card, evidence)
    await tx.db.change.update({
      where: { id: change.id },
      data: { evidence: { ...evidence, passed } },
    })
    const { checks, proofs } = evidence
    record(tx, 'change.checked', card, { commit: change.commit, passed, checks, proofs })
    if (passed) await sendToReview(tx, card, change)
    else if (alreadyRed.length) await waitForGreen(tx, card, alreadyRed)
    else await sendBack(tx, card, workflow, evidence)
  })
}

async function awaitingChecks(client: Db, cardId: number): Promise<Submitted | null> {
  const change = await client.change.findFirst({
    where: {
      cardId,
      card: { runs: { none: { state: { in: ACTIVE_STATES } } }, state: 'in_progress', takenBy: null },
    },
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
    if (!made) return sendToCoder(tx, card, 'conflict')
    const { runId, authorId } = change
    await submitChange(tx, await saveFooting(tx, card, footing), { ...made, runId, authorId })
  })
}

/** The names of the failed checks, if the branch fails every one of them too. */
async function failuresOfBranch(bench: Bench, card: Card, evidence: Evidence): Promise<string[]> {
  const failed = evidence.checks.filter(({ passed }) => !passed)
  const isProjects = (command: string) =>
    bench.project.settings.checks.some((check) => check.command === command)
  if (!card.tip || !failed.every(({ command }) => isProjects(command))) return []
  const onBranch = await runChecks(bench, card.tip, failed)
  return onBranch.some(({ passed }) => passed) ? [] : failed.map(({ name }) => name)
}

function bringsRequiredTest({ code }: Workflow, card: Card, { proofs }: Evidence): boolean {
  if (!code.failingTest || card.kind !== 'code') return true
  return proofs.some(({ shows }) => shows === 'failed_before')
}

async function sendToReview(tx: Tx, checked: Card, change: Change): Promise<void> {
  const card = await moveCard(tx, checked, 'review', { set: { failedChecks: 0 } })
  // What the board itself wrote has no criteria for an agent to judge.
  if (card.kind !== 'code' && !change.runId) await requestMerge(tx, card)
  else await startRun(tx, { card }, { stage: 'review' })
}

async function sendBack(tx: Tx, card: Card, workflow: Workflow, evidence: Evidence): Promise<void> {
  const failedChecks = card.failedChecks + 1
  await tx.db.card.update({ where: { id: card.id }, data: { failedChecks } })
  await blockCard(tx, card, null)
  if (failedChecks < workflow.code.checkAttempts) return sendToCoder(tx, card, 'checks')
  const failed = [
    ...evidence.checks.filter(({ passed }) => !passed).map(({ name }) => name),
    ...evidence.proofs.filter(({ shows }) => shows === 'fails_now').map(({ command }) => command),
  ]
  await escalate(tx, { card }, 'checks', failed.join(', '))
}
