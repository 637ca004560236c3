import type { Clone } from '@/lib/git/clone'
import { commitTree, treeOf } from '@/lib/git/commit'
import { objectId } from '@/lib/git/names'
import { fieldsOf, GitError, git, settings } from '@/lib/git/run'

export type Replay = { from: string; to: string; onto: string }

/**
 * Applies the change `from` → `to` onto another commit, by a three-way merge.
 * With conflicts, the tree holds their markers: `onto` first, then `to`.
 */
export async function replay(
  clone: Clone,
  { from, to, onto }: Replay,
): Promise<{ tree: string; conflicts: string[] }> {
  const [base, ours, theirs] = await Promise.all([
    treeOf(clone, from),
    treeOf(clone, onto),
    treeOf(clone, to),
  ])
  if (base === ours) return { tree: theirs, conflicts: [] }

  // Before 2.40 git can't be told the merge base, so both sides become children of it.
  const sides = await Promise.all(
    [ours, theirs].map((tree) =>
      commitTree(clone, { tree, parent: from, message: 'Side', date: new Date(0) }),
    ),
  )
  // A guess that a folder was renamed would move a new file to a path that nobody signed.
  const exact = settings({ 'merge.directoryRenames': 'false' })
  const merge = ['merge-tree', '--write-tree', '--name-only', '--no-messages', '-z', ...sides]
  const result = await git(clone.dir, [...exact, ...merge], { accept: [1] })
  const [tree, ...conflicts] = fieldsOf(result)
  if (!tree || (result.exitCode === 1 && conflicts.length === 0)) throw new GitError(result.stderr)
  return { tree: objectId(tree), conflicts }
}
