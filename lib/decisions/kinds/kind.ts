import { closeCard } from '@/lib/cards/cancel-card'
import { type Card, loadCard } from '@/lib/cards/card'
import type { Decision, Requirement, Verdict, VerdictKind } from '@/lib/db/generated/client'
import { type ContentOf, DecisionContent } from '@/lib/decisions/content'
import type { Tx } from '@/lib/projects/transaction'
import { closeRequirement } from '@/lib/requirements/cancel-requirement'
import { finishRequirement } from '@/lib/requirements/finish-requirement'
import { requeueRuns } from '@/lib/runs/wait-run'

export type Effect = (tx: Tx, decision: Decision, verdict: Verdict) => Promise<void>

/** What each verdict does, once the decision is decided. */
export type Kind = Record<VerdictKind, Effect>

export function contentOf<K extends DecisionContent['kind']>(
  decision: Pick<Decision, 'content'>,
  kind: K,
): ContentOf<K> {
  const content = DecisionContent.parse(decision.content)
  const isWanted = (each: DecisionContent): each is ContentOf<K> => each.kind === kind
  if (isWanted(content)) return content
  throw new Error(`Expected a ${kind} decision, not a ${content.kind}`)
}

export function cardOf(tx: Tx, { cardId, subject }: Decision): Promise<Card> {
  if (!cardId) throw new Error(`${subject} is not a card`)
  return loadCard(tx.db, cardId)
}

export function requirementOf(tx: Tx, { requirementId, subject }: Decision): Promise<Requirement> {
  if (!requirementId) throw new Error(`${subject} has no requirement`)
  return tx.db.requirement.findUniqueOrThrow({ where: { id: requirementId } })
}

/** The run reads the verdict itself when it goes on. */
export const wakeAsker: Effect = async (tx, { runId }) => {
  if (runId) await requeueRuns(tx, { id: runId })
}

export const cancelSubject: Effect = async (tx, decision, { comment, name }) => {
  const reason = comment || `Rejected by ${name}`
  if (!decision.cardId) return closeRequirement(tx, await requirementOf(tx, decision), reason)
  await closeCard(tx, await cardOf(tx, decision), reason)
  await finishRequirement(tx, decision.requirementId)
}
