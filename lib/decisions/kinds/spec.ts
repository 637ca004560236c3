import { moveRequirement } from '@/lib/requirements/move-requirement'
import { sendToDesigner, startWork, workflowOf } from '@/lib/requirements/planning'
import { signSpec } from '@/lib/specs/save-spec'
import { currentSpec } from '@/lib/specs/spec'
import { cancelSubject, type Kind, requirementOf } from './kind'

export const spec: Kind = {
  async approve(tx, decision) {
    const requirement = await requirementOf(tx, decision)
    await signSpec(tx, requirement, await currentSpec(tx.db, requirement.id))
    if ((await workflowOf(tx, requirement)).spec.final)
      await moveRequirement(tx, requirement, 'done')
    else await sendToDesigner(tx, requirement)
  },
  async revise(tx, decision, { comment }) {
    await startWork(tx, await requirementOf(tx, decision), 'comment', comment)
  },
  reject: cancelSubject,
}
