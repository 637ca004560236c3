import { record } from '@/lib/audit/event'
import { blockCard } from '@/lib/cards/block-card'
import type { Card } from '@/lib/cards/card'
import { moveCard } from '@/lib/cards/move-card'
import { sendBack } from '@/lib/cards/send-back'
import { waitForGreen } from '@/lib/checks/red-branch'
import type { Change } from '@/lib/db/generated/client'
import { escalate } from '@/lib/decisions/escalate'
import { requestMerge } from '@/lib/merges/request-merge'
import type { Tx } from '@/lib/projects/transaction'
import { startRun } from '@/lib/runs/start-run'
import type { Workflow } from '@/lib/workflows/workflow'
import type { Evidence } from './change'

/** Sends a checked card on to review, to wait for a green branch, or back to its coder. */
export async function actOnEvidence(
  tx: Tx,
  { card, change, workflow }: { card: Card; change: Change; workflow: Workflow },
  evidence: Evidence,
  alreadyRed: string[],
): Promise<void> {
  const passed = evidence.passed && bringsRequiredTest(workflow, card, evidence)
  await tx.db.change.update({
    where: { id: change.id },
    data: { evidence: { ...evidence, passed } },
  })
  const { checks, proofs } = evidence
  record(tx, 'change.checked', card, { commit: change.commit, passed, checks, proofs })
  if (passed) await sendToReview(tx, card, change)
  else if (alreadyRed.length) await waitForGreen(tx, card, alreadyRed)
  else await afterFailure(tx, card, workflow, evidence)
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

async function afterFailure(
  tx: Tx,
  card: Card,
  workflow: Workflow,
  evidence: Evidence,
): Promise<void> {
  const failedChecks = card.failedChecks + 1
  await tx.db.card.update({ where: { id: card.id }, data: { failedChecks } })
  await blockCard(tx, card, null)
  const failed = [
    ...evidence.checks.filter(({ passed }) => !passed).map(({ name }) => name),
    ...evidence.proofs.filter(({ shows }) => shows === 'fails_now').map(({ command }) => command),
  ].join(', ')
  if (failedChecks < workflow.code.checkAttempts) await sendBack(tx, card, 'checks', failed)
  else await escalate(tx, { card }, 'checks', failed)
}
