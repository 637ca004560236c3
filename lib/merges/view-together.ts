import type { z } from 'zod'
import { ChangedFiles, Report } from '@/lib/changes/change'
import { db } from '@/lib/db/client'
import { signersOf } from '@/lib/decisions/signers'
import type { Actor } from '@/lib/people/actor'
import { viewProject } from '@/lib/projects/access'
import { findRequirement, OnRequirement } from '@/lib/requirements/requirement'
import { isSigned, readEntries } from './queue'

export const ViewTogether = OnRequirement
export type ViewTogether = z.infer<typeof ViewTogether>

export type Signable = {
  key: string
  title: string
  decision: number
  digest: string
  summary: string
  files: ChangedFiles
}

/** The requirement's cards that wait for this person's signature. */
export async function viewTogether(
  actor: Actor,
  input: ViewTogether,
): Promise<{ items: Signable[]; next: null }> {
  const { id: projectId, settings } = await viewProject(actor, input.project)
  const { id: requirementId } = await findRequirement(db, projectId, input.requirement)
  const [entries, members] = await Promise.all([
    readEntries(db, projectId, { requirementId }),
    db.member.findMany({ where: { projectId } }),
  ])
  const items = entries
    .filter((entry) => !isSigned(entry))
    .filter(({ decision }) => signersOf(decision, members, settings.landing).includes(actor.id))
    .filter(({ decision }) => decision.verdicts.every(({ userId }) => userId !== actor.id))
    .map(({ card: { key, title }, change, decision: { id, digest } }) => ({
      ...{ key, title, decision: id, digest },
      summary: Report.parse(change.report).summary,
      files: ChangedFiles.parse(change.files),
    }))
  return { items, next: null }
}
