import { quote } from 'shell-quote'
import { Failure } from '@/lib/failure'
import {
  type Checkout,
  checkoutsOf,
  gitIn,
  inTheWayOf,
  uncommittedIn,
  unfinishedIn,
} from '@/lib/git/checkouts'
import type { Clone } from '@/lib/git/clone'
import { isAncestor } from '@/lib/git/commit'
import { entriesBetween } from '@/lib/git/diff'
import { type LocalRepository, openLocalRepository } from '@/lib/git/local-repository'
import { branchRef, objectId, refName } from '@/lib/git/names'
import { gitWithRemote, localPathOf, readRemoteRef } from '@/lib/git/remote'
import { GitError, SAFE_SETTINGS, settings } from '@/lib/git/run'

export type Move = { branch: string; from: string; to: string }
export type Moved = 'moved' | 'stale' | { waitsFor: string[] }
/** `null` stands for a ref that doesn't exist. */
export type RefUpdate = { ref: string; to: string | null; expect: string | null }

const MAX_LISTED = 20

/**
 * Fast-forwards a branch if it is still at `from`. A branch that is already at `to` has moved.
 * A Failure means that the repository refused. After any other error the result is unknown.
 */
export async function moveBranch(clone: Clone, { branch, from, to }: Move): Promise<Moved> {
  const update = { ref: branchRef(branch), to, expect: from }
  const path = localPathOf(clone.remote)
  const [isForward, repository] = await Promise.all([
    isAncestor(clone, from, to),
    path ? openLocalRepository(path) : null,
  ])
  if (!isForward) throw new Error(`${to} does not descend from ${from}`)
  if (!repository) return push(clone, update, [])

  const [tip, checkouts] = await Promise.all([
    readRemoteRef(clone.remote, update.ref),
    checkoutsOf(repository, update.ref),
  ])
  if (tip !== from) return tip === to ? 'moved' : 'stale'
  const [checkout, ...others] = checkouts
  if (!checkout) return push(clone, update, receiver(repository, 'ignore'))
  if (others.length) return { waitsFor: others.map(({ path }) => `a second checkout in ${path}`) }

  const unfinished = unfinishedIn(checkout)
  if (unfinished.length) return { waitsFor: unfinished }
  const [uncommitted, changes] = await Promise.all([
    uncommittedIn(checkout),
    entriesBetween(clone, from, to),
  ])
  if (uncommitted.length && uncommitted.every(({ staged }) => staged)) {
    // Git updates the files and then the branch. A crash in between must not look like work.
    if (await holds(checkout, to)) return push(clone, update, receiver(repository, 'ignore'))
  }
  const waitsFor = [...uncommitted.map(({ path }) => path), ...inTheWayOf(checkout, changes)]
  if (waitsFor.length) return { waitsFor: [...new Set(waitsFor)].slice(0, MAX_LISTED) }
  return push(clone, update, receiver(repository, 'updateInstead'))
}

async function holds(checkout: Checkout, commit: string): Promise<boolean> {
  const args = ['diff-index', '--cached', '--quiet', commit, '--']
  return (await gitIn(checkout, args, [1, 128])).exitCode === 0
}

/** Sets or deletes any other ref, if it is still at `expect`. It need not be a fast-forward. */
export async function pushRef(clone: Clone, update: RefUpdate): Promise<'moved' | 'stale'> {
  const path = localPathOf(clone.remote)
  return push(clone, update, path ? receiver(await openLocalRepository(path), 'refuse') : [])
}

function receiver(
  repository: LocalRepository,
  whenCheckedOut: 'ignore' | 'updateInstead' | 'refuse',
): string[] {
  const policy = settings({ 'receive.denyCurrentBranch': whenCheckedOut })
  const command = ['git', ...SAFE_SETTINGS, ...repository.settings, ...policy, 'receive-pack']
  return [`--receive-pack=${quote([...repository.through, ...command])}`]
}

async function push(clone: Clone, update: RefUpdate, flags: string[]): Promise<'moved' | 'stale'> {
  const { ref, to, expect } = update
  const lease = `--force-with-lease=${refName(ref)}:${expect ? objectId(expect) : ''}`
  const command = ['push', '--porcelain', lease, ...flags]
  const refspec = `${to ? objectId(to) : ''}:${ref}`
  const result = await gitWithRemote(clone.dir, clone.remote, command, [refspec], { accept: [1] })
  if (result.exitCode === 0) return 'moved'

  const cause = result.stdout.toString().match(/^!\t.*\t\[(?:remote )?rejected\] \((.*)\)$/m)?.[1]
  const { secret } = clone.remote.credential ?? {}
  const said = secret ? result.stderr.replaceAll(secret.trim(), '[secret]') : result.stderr
  if (!cause) throw new GitError(`The push of ${ref} has no clear result: ${said}`)
  const now = await readRemoteRef(clone.remote, ref)
  if (now === to) return 'moved'
  if (now !== expect || cause === 'stale info') return 'stale'
  if (/Working directory has|Up-to-date check|failed to (update|lock)/.test(cause)) {
    throw new GitError(`Somebody else is at work on ${ref}: ${cause}`)
  }
  throw new Failure(
    'forbidden',
    'The repository refused the push to {ref}: {cause}. Allow the board to push there.',
    { ref, cause: [cause, ...(said.match(/(?<=^remote: ).*\S/gm) ?? [])].join('; ') },
  )
}
