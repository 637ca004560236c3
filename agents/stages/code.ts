import { cardOf } from '@/agents/session'
import { ask } from '@/agents/tools/ask'
import { editFile } from '@/agents/tools/edit-file'
import { requestScope } from '@/agents/tools/request-scope'
import { runCommand } from '@/agents/tools/run-command'
import { submitChange } from '@/agents/tools/submit-change'
import { writeFile } from '@/agents/tools/write-file'
import { rebaseCard, restoreBase, saveFooting } from '@/lib/changes/rebase-card'
import type { Cause } from '@/lib/db/generated/enums'
import { openProjectClone } from '@/lib/projects/sync-project'
import { inRun } from '@/lib/runs/claim-run'
import { waitRun } from '@/lib/runs/wait-run'
import { codeBrief } from './code-brief'
import { READING_TOOLS, type Stage } from './stage'

/** Otherwise the work stays on its base, so that rounds differ only by what the coder did. */
const REBASING: Cause[] = ['start', 'conflict', 'queue', 'dependency']
const STACK_WAIT_MS = 15_000

export const code: Stage = {
  tools: [...READING_TOOLS, writeFile, editFile, runCommand, requestScope, ask],
  submit: submitChange,
  writes: true,
  role: ({ card, workflow }) => card?.contract.role ?? workflow.code.role,
  brief: codeBrief,

  async ground(subject) {
    const { run, project } = subject
    const card = cardOf(subject)
    const { ruleset } = card
    const clone = await openProjectClone(project)
    if (card.base && (run.stepCount > 0 || !REBASING.includes(run.cause))) {
      return { clone, ruleset, commit: await restoreBase(clone, card) }
    }
    const footing = await rebaseCard(clone, card)
    return inRun(run, async (tx) => {
      if (footing) {
        return { clone, ruleset, commit: footing.base, card: await saveFooting(tx, card, footing) }
      }
      await waitRun(tx, run, 'time', new Date(Date.now() + STACK_WAIT_MS))
      return null
    })
  },
}
