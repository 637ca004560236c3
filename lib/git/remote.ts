import { existsSync } from 'node:fs'
import { isAbsolute, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { Failure, messageOf } from '@/lib/failure'
import { type Credential, withCredential } from '@/lib/git/credential'
import { pinToPublic, UNPINNED } from '@/lib/git/pin'
import { GitError, type GitOptions, type GitResult, git } from '@/lib/git/run'

export type Remote = {
  id: string
  repository: string
  credential?: Credential
  /** Whoever named it may not point the board at a private network. */
  publicOnly?: boolean
}

const NO_REPOSITORY = '/dev/null'
const SSH_ADDRESS = /^(\w[\w.-]*@)?\w[\w.-]*:(?!:|\/\/)\S+$/

/** The folder of a repository on this machine, or null for one behind a URL. */
export function localPathOf({ repository }: Remote): string | null {
  if (repository.startsWith('file://')) return fileURLToPath(repository)
  return isAbsolute(repository) ? repository : null
}

export function gitDirOf(path: string): string {
  return existsSync(join(path, '.git')) ? join(path, '.git') : path
}

/** Runs `git COMMAND -- ADDRESS REFS` with the remote's credential. */
export async function gitWithRemote(
  gitDir: string,
  remote: Remote,
  command: string[],
  refs: string[],
  options: GitOptions = {},
): Promise<GitResult> {
  const { address, credential } = addressOf(remote)
  // Git passes no settings on to the other end of a local connection.
  const isReadingLocally = localPathOf(remote) && !command.includes('push')
  const reader = isReadingLocally ? ["--upload-pack=git -c 'safe.directory=*' upload-pack"] : []
  const pin = remote.publicOnly ? await pinToPublic(address) : UNPINNED
  return withCredential({ address, credential, sshOptions: pin.ssh }, (env) =>
    git(gitDir, [...pin.git, ...command, ...reader, '--', address, ...refs], { ...options, env }),
  )
}

function addressOf(remote: Remote): { address: string; credential?: Credential } {
  const { repository, credential } = remote
  const path = localPathOf(remote)
  if (path || SSH_ADDRESS.test(repository)) return { address: path ?? repository, credential }
  if (!/^(https?|ssh):\/\//i.test(repository) || !URL.canParse(repository)) {
    throw new Failure(
      'invalid',
      'Give the repository as a full path, or as an https or ssh address.',
    )
  }
  const url = new URL(repository)
  if (url.protocol === 'ssh:') {
    url.password = ''
    return { address: url.href, credential }
  }
  // A token that was pasted as part of the address must stay off the command line too.
  const [username, password] = [url.username, url.password].map(decodeURIComponent)
  const secret = password || username
  url.username = url.password = ''
  const pasted = secret ? { kind: 'token' as const, secret, username } : undefined
  return { address: url.href, credential: credential ?? pasted }
}

/** What `git ls-remote` says, with a Failure that names the cause when it can't. */
export async function listRemote(remote: Remote, refs: string[]): Promise<string> {
  try {
    const command = ['ls-remote', '--symref']
    const answer = await gitWithRemote(NO_REPOSITORY, remote, command, refs, { timeoutMs: 30_000 })
    return answer.stdout.toString()
  } catch (error) {
    throw error instanceof GitError ? explain(remote, messageOf(error)) : error
  }
}

/** Where a ref of the repository points now, or null if it has no such ref. */
export async function readRemoteRef(remote: Remote, ref: string): Promise<string | null> {
  return refsIn(await listRemote(remote, [ref])).get(ref) ?? null
}

function refsIn(listing: string): Map<string, string> {
  const lines = [...listing.matchAll(/^([0-9a-f]+)\t(.+)$/gm)]
  return new Map(lines.map(([, id = '', ref = '']) => [ref, id]))
}

export async function inspectRepository(remote: Remote): Promise<{ branch: string }> {
  const listing = await listRemote(remote, ['HEAD', 'refs/heads/*'])
  const refs = refsIn(listing)
  if ([...refs.values()].some((id) => id.length !== 40)) {
    throw new Failure('invalid', 'The repository uses SHA-256 ids. The board needs SHA-1 ids.')
  }
  const branches = [...refs.keys()].flatMap((ref) => ref.match(/^refs\/heads\/(.+)/)?.[1] ?? [])
  const head = listing.match(/^ref: refs\/heads\/(.+)\tHEAD$/m)?.[1]
  const branch = [head, 'main', 'master', ...branches].find(
    (name) => name && branches.includes(name),
  )
  if (branch) return { branch }
  throw new Failure(
    'invalid',
    'The repository has no commit on any branch yet. Make a first commit, then connect it.',
  )
}

function explain(remote: Remote, said: string): Failure {
  const values = { repository: addressOf(remote).address, cause: said.split('\n')[0] ?? '' }
  if (
    /Authentication failed|could not read Username|Permission denied \(|error: 40[13]/.test(said)
  ) {
    return new Failure(
      'forbidden',
      '{repository} refused the board. Give the project a token or a deploy key that may use it.',
      values,
    )
  }
  if (/returned error: 30\d/.test(said)) {
    return new Failure(
      'invalid',
      '{repository} redirects to another address. Give that one. It often ends in ".git".',
      values,
    )
  }
  if (/not appear to be a git repo|not a git repo|repository.* not found|not valid/i.test(said)) {
    return new Failure(
      'invalid',
      '{repository} is not a git repository. Check the path or address, and that the board may read it.',
      values,
    )
  }
  return new Failure(
    'unavailable',
    "{repository} can't be reached ({cause}). Check the address and the network.",
    values,
  )
}
