import { statSync } from 'node:fs'
import { gitDirOf } from '@/lib/git/remote'
import { fieldsOf, git, settings } from '@/lib/git/run'

/** A person's repository on this machine, and how to run git in it. */
export type LocalRepository = { gitDir: string; through: string[]; settings: string[] }

export async function openLocalRepository(path: string): Promise<LocalRepository> {
  const gitDir = gitDirOf(path)
  const query = ['config', '-z', '--name-only', '--get-regexp', '^filter\\.']
  const filters = fieldsOf(await git(gitDir, query, { accept: [1] }))
  // A filter is a program of the repository's choice, and would run with the board's rights.
  const unfiltered = settings(Object.fromEntries(filters.map((name) => [name, ''])))
  return { gitDir, through: asOwnerOf(gitDir), settings: unfiltered }
}

/** Files that root wrote into somebody's repository would lock them out of it. */
function asOwnerOf(path: string): string[] {
  const { uid, gid } = statSync(path)
  if (process.getuid?.() !== 0 || uid === 0) return []
  return ['setpriv', `--reuid=${uid}`, `--regid=${gid}`, '--clear-groups']
}
