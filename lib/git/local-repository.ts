import { statSync } from 'node:fs'
import { foldersOf } from '@/lib/git/names'
import { gitDirOf } from '@/lib/git/remote'
import { fieldsOf, git } from '@/lib/git/run'

/** A person's repository on this machine, and how to run git in it. */
export type LocalRepository = { gitDir: string; through: string[]; settings: string[] }

// For a repository that lies where its owner can't go, as a volume mounted under /root does.
const KEEP_ACCESS = [
  '--securebits=+no_setuid_fixup',
  '--inh-caps=+dac_override',
  '--ambient-caps=+dac_override',
]

export async function openLocalRepository(path: string): Promise<LocalRepository> {
  const gitDir = gitDirOf(path)
  const query = ['config', '-z', '--name-only', '--get-regexp', '^filter\\.']
  const filters = fieldsOf(await git(gitDir, query, { accept: [1] }))
  // A filter is a program of the repository's choice, and would run with the board's rights.
  // Unlike -c, this form can name a filter that has "=" in its name.
  const unfiltered = filters.map((name) => `--config-env=${name}=NOTHING`)
  return { gitDir, through: asOwnerOf(gitDir), settings: unfiltered }
}

/** Files that root wrote into somebody's repository would lock them out of it. */
function asOwnerOf(path: string): string[] {
  const { uid, gid } = statSync(path)
  if (process.getuid?.() !== 0 || uid === 0) return []
  const owner = ['setpriv', `--reuid=${uid}`, `--regid=${gid}`, '--clear-groups']
  const above = foldersOf(path).map((folder) => statSync(`${folder}/`))
  const canEnter = above.every((folder) => folder.mode & (folder.uid === uid ? 0o100 : 0o001))
  return canEnter ? owner : [...owner, ...KEEP_ACCESS]
}
