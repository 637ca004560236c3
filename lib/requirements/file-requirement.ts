import { z } from 'zod'
import { record } from '@/lib/audit/event'
import type { Requirement } from '@/lib/db/generated/client'
import type { Actor } from '@/lib/people/actor'
import { InProject } from '@/lib/projects/access'
import { inProject, type Tx } from '@/lib/projects/transaction'
import { loadRuleset, workflowIn } from '@/lib/rulesets/load-ruleset'
import { startRun } from '@/lib/runs/start-run'
import { schedule } from '@/lib/schedule/schedule'
import { requiredText, text } from '@/lib/text'
import { DEFAULT_WORKFLOW } from '@/lib/workflows/workflow'

export const FileRequirement = InProject.extend({
  title: requiredText(200),
  body: text(50_000).default(''),
  draft: z.boolean().default(false),
  workflow: requiredText(100).optional(),
  branch: requiredText(200).optional(),
})
export type FileRequirement = z.infer<typeof FileRequirement>

export function fileRequirement(actor: Actor, input: FileRequirement): Promise<{ key: string }> {
  const { project, draft, ...fields } = input
  return inProject(actor, project, 'member', async (tx) => {
    const state = draft ? 'draft' : 'analysing'
    const requirement = await createRequirement(tx, { ...fields, state, authorId: actor.id })
    if (!draft) {
      await startRun(tx, { requirement }, { stage: 'spec' })
      await schedule(tx)
    }
    return { key: requirement.key }
  })
}

type NewRequirement = Pick<Requirement, 'title' | 'body' | 'state'> &
  Partial<Pick<Requirement, 'authorId' | 'origin' | 'workflow' | 'branch'>>

export async function createRequirement(tx: Tx, fields: NewRequirement): Promise<Requirement> {
  const { project } = tx
  const { workflow = DEFAULT_WORKFLOW, branch = project.branch } = fields
  if (fields.workflow && project.ruleset) {
    workflowIn(await loadRuleset(project.id, project.ruleset, tx.db), workflow)
  }
  const key = `R-${++project.lastRequirement}`
  const requirement = await tx.db.requirement.create({
    data: { ...fields, projectId: project.id, key, workflow, branch },
  })
  const { title, state, origin } = fields
  record(tx, 'requirement.filed', requirement, { title, state, origin })
  return requirement
}
