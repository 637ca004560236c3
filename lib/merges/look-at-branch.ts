import { recheckWaitingCards } from '@/lib/checks/red-branch'
import { db } from '@/lib/db/client'
import { fetchTip } from '@/lib/git/clone'
import { snapshotOf } from '@/lib/git/snapshot'
import type { Project } from '@/lib/projects/project'
import { openProjectClone, syncProject } from '@/lib/projects/sync-project'
import { asBoard } from '@/lib/projects/transaction'
import { readCodeOwners } from './code-owners'
import type { Target } from './stack-cards'

/** Finds the branch's tip, and catches up with whatever has moved it. */
export async function lookAtBranch(project: Project, branch: string): Promise<Target> {
  const { id: projectId } = project
  const clone = await openProjectClone(project)
  const isMain = branch === project.branch
  const tip = isMain ? (await syncProject(project)).tip : await fetchTip(clone, branch)
  const target = { project, clone, branch, tip }
  const where = { projectId_name: { projectId, name: branch } }
  const seen = await db.branch.findUnique({ where })
  if (seen?.tip === tip) return target

  const now = { tip, codeOwners: await readCodeOwners(snapshotOf(clone, tip)) }
  await asBoard(projectId, async (tx) => {
    await tx.db.branch.upsert({ where, update: now, create: { projectId, name: branch, ...now } })
    if ((seen?.tip ?? project.tip) !== tip) await recheckWaitingCards(tx)
  })
  return target
}
