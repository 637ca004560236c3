import { recheckWaitingCards } from '@/lib/checks/red-branch'
import { db } from '@/lib/db/client'
import { ensureCommit, fetchTip } from '@/lib/git/clone'
import { entriesBetween } from '@/lib/git/diff'
import { commitsBetween } from '@/lib/git/history'
import { GitError } from '@/lib/git/run'
import { snapshotOf } from '@/lib/git/snapshot'
import type { Project } from '@/lib/projects/project'
import { openProjectClone, syncProject } from '@/lib/projects/sync-project'
import { asBoard } from '@/lib/projects/transaction'
import { noticeReverts } from '@/lib/rollbacks/notice-reverts'
import { readCodeOwners } from './code-owners'
import { noticeMerges } from './notice-merges'
import type { Target } from './stack-cards'

const MOST_COMMITS_READ = 100

/** Finds the branch's tip, and catches up with whatever has moved it. */
export async function lookAtBranch(project: Project, branch: string): Promise<Target> {
  const { id: projectId } = project
  const clone = await openProjectClone(project)
  const isMain = branch === project.branch
  const tip = isMain ? (await syncProject(project)).tip : await fetchTip(clone, branch)
  const target = { project, clone, branch, tip }
  const where = { projectId_name: { projectId, name: branch } }
  const seen = await db.branch.findUnique({ where })
  if (seen?.tip === tip && !seen.landed) return target

  const expected = seen?.landed ?? seen?.tip
  if (expected !== tip) await noticeOthers(target, expected)
  const now = { tip, landed: null, codeOwners: await readCodeOwners(snapshotOf(clone, tip)) }
  await asBoard(projectId, async (tx) => {
    await tx.db.branch.upsert({ where, update: now, create: { projectId, name: branch, ...now } })
    if (seen || project.tip !== tip) await recheckWaitingCards(tx)
  })
  return target
}

async function noticeOthers(target: Target, expected?: string): Promise<void> {
  const { clone, tip } = target
  const since = expected && (await stillThere(target, expected))
  if (!since) return noticeMerges({ ...target, commits: [] })
  const [entries, commits] = await Promise.all([
    entriesBetween(clone, since, tip),
    commitsBetween(clone, since, tip, { limit: MOST_COMMITS_READ }),
  ])
  const move = { ...target, since, commits, paths: entries.map(({ path }) => path) }
  await noticeMerges(move)
  await noticeReverts(move)
}

/** After a rewrite of the branch, its old tip may be gone for good. */
async function stillThere({ clone }: Target, commit: string): Promise<string | undefined> {
  try {
    await ensureCommit(clone, commit)
    return commit
  } catch (error) {
    if (!(error instanceof GitError)) throw error
  }
}
