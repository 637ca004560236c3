import { sendToAnalyst, sendToDesigner } from '@/lib/requirements/planning'
import { signSpec } from '@/lib/specs/save-spec'
import { currentSpec } from '@/lib/specs/spec'
import { cancelSubject, type Kind, requirementOf } from './kind'

export const spec: Kind = {
  async approve(tx, decision, { comment, answer }) {
    const requirement = await requirementOf(tx, decision)
    await signSpec(tx, requirement, await currentSpec(tx.db, requirement.id))
    await sendToDesigner(tx, requirement, 'start', `${comment}\n${answer}`.trim())
  },
  async revise(tx, decision, { comment }) {
    await sendToAnalyst(tx, await requirementOf(tx, decision), 'comment', comment)
  },
  reject: cancelSubject,
}
