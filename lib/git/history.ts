import type { Clone } from '@/lib/git/clone'
import { isTreePath, objectId } from '@/lib/git/names'
import { fieldsOf, git } from '@/lib/git/run'

export type Commit = {
  id: string
  tree: string
  parents: string[]
  author: { name: string; email: string }
  /** When it was committed. */
  date: Date
  message: string
}

const FORMAT = ['%H', '%T', '%P', '%an', '%ae', '%ct', '%B']

/** When each path last changed on the branch. A path that never existed is left out. */
export async function lastChanged(
  clone: Clone,
  commit: string,
  paths: string[],
): Promise<Map<string, Date>> {
  const wanted = new Set(paths.filter(isTreePath))
  const dates = new Map<string, Date>()
  if (wanted.size === 0) return dates
  // No path starts with a slash, so it marks a date.
  const format = ['--format=/%ct', '--name-only', '--no-renames', '-z']
  const args = ['log', '--first-parent', ...format, objectId(commit), '--', ...wanted]
  let date = new Date(0)
  let followsDate = false
  for (const field of fieldsOf(await git(clone.dir, args))) {
    const path: string = followsDate ? field.replace(/^\n/, '') : field
    followsDate = path.startsWith('/')
    if (followsDate) date = new Date(Number(path.slice(1)) * 1000)
    else if (wanted.has(path) && !dates.has(path)) dates.set(path, date)
  }
  return dates
}

/** The commits that `to` holds and `from` doesn't, oldest first. `limit` keeps the newest. */
export async function commitsBetween(
  clone: Clone,
  from: string | null,
  to: string,
  { firstParent = false, limit = -1 } = {},
): Promise<Commit[]> {
  const args = [
    ...['log', '-z', '--reverse', '--topo-order', `--format=${FORMAT.join('%x00')}`],
    ...[`--max-count=${limit}`, ...(firstParent ? ['--first-parent'] : [])],
    ...[objectId(to), ...(from ? [`^${objectId(from)}`] : []), '--'],
  ]
  const fields = fieldsOf(await git(clone.dir, args))
  return Array.from({ length: fields.length / FORMAT.length }, (_, index) => {
    const [id = '', tree = '', parents, name = '', email = '', seconds, message = ''] =
      fields.slice(index * FORMAT.length, (index + 1) * FORMAT.length)
    const date = new Date(Number(seconds) * 1000)
    const author = { name, email }
    return { id, tree, parents: parents ? parents.split(' ') : [], author, date, message }
  })
}
