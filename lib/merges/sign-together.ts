import { randomUUID } from 'node:crypto'
import { z } from 'zod'
import { record } from '@/lib/audit/event'
import { OnDecision, signersNow } from '@/lib/decisions/decision'
import { giveVerdict } from '@/lib/decisions/give-verdict'
import { whyNotSigner } from '@/lib/decisions/signers'
import { Failure } from '@/lib/failure'
import type { Actor } from '@/lib/people/actor'
import { requireScope } from '@/lib/projects/access'
import { inProject, type Tx } from '@/lib/projects/transaction'
import { findRequirement, OnRequirement } from '@/lib/requirements/requirement'
import { requiredText } from '@/lib/text'
import { readEntries } from './queue'

export const SignTogether = OnRequirement.extend({
  merges: z
    .array(z.object({ decision: OnDecision.shape.decision, digest: requiredText(200) }))
    .min(1)
    .max(100),
})
export type SignTogether = z.infer<typeof SignTogether>

/** All are signed or none is, and then all land or none does. */
export function signTogether(actor: Actor, input: SignTogether): Promise<{ cards: string[] }> {
  return inProject(actor, input.project, 'approver', async (tx) => {
    requireScope(actor, 'sign')
    const requirement = await findRequirement(tx.db, tx.project.id, input.requirement)
    const entries = await readEntries(tx.db, tx.project.id, { requirementId: requirement.id })
    const signed = entries.filter(({ decision: { id, digest, state } }) =>
      input.merges.some(
        (seen) => seen.decision === id && seen.digest === digest && state === 'open',
      ),
    )
    if (signed.length < input.merges.length) {
      const subject = requirement.key
      throw new Failure('stale', '{subject} has changed since you saw it. Read it again.', {
        subject,
      })
    }
    await bind(
      tx,
      signed.map(({ card }) => card.id),
    )
    const signer = { source: actor.token ? 'token' : 'person', userId: actor.id } as const
    for (const { decision } of signed) {
      if (decision.verdicts.some(({ userId }) => userId === actor.id)) {
        throw new Failure('conflict', 'You have signed this. It waits for another signer.')
      }
      if (!(await signersNow(tx, decision)).includes(actor.id)) {
        throw new Failure('forbidden', whyNotSigner(decision, actor.id))
      }
      const { digest } = decision
      await giveVerdict(tx, decision, { ...signer, name: actor.name, verdict: 'approve', digest })
    }
    const cards = signed.map(({ card }) => card.key)
    record(tx, 'requirement.signed_together', requirement, { cards })
    return { cards }
  })
}

/** What an earlier signer bound to one of these cards stays bound to it. */
async function bind({ db }: Tx, cardIds: number[]): Promise<void> {
  const group = randomUUID()
  const earlier = await db.together.findMany({ where: { cardId: { in: cardIds } } })
  const groups = earlier.map((row) => row.group)
  await db.together.updateMany({ where: { group: { in: groups } }, data: { group } })
  const data = cardIds.map((cardId) => ({ cardId, group }))
  await db.together.createMany({ data, skipDuplicates: true })
}
