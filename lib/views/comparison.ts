import type { z } from 'zod'
import { findCard, OnCard } from '@/lib/cards/card'
import { ChangedFiles } from '@/lib/changes/change'
import { restoreChange } from '@/lib/changes/current-change'
import { db } from '@/lib/db/client'
import type { Change } from '@/lib/db/generated/client'
import { Failure } from '@/lib/failure'
import { type DiffFile, diffOf } from '@/lib/git/diff'
import type { File } from '@/lib/git/file'
import { GitError } from '@/lib/git/run'
import { snapshotOf } from '@/lib/git/snapshot'
import { log } from '@/lib/log'
import type { Actor } from '@/lib/people/actor'
import { viewProject } from '@/lib/projects/access'
import { openProjectClone } from '@/lib/projects/sync-project'
import { splitPatch } from './diff-lines'
import { Id } from './id'
import { type Screen, screenOf } from './screen'

/** A change against its base or, with `since`, against an earlier change of the card. */
export const OnChange = OnCard.extend({ change: Id, since: Id.optional() })
export type OnChange = z.infer<typeof OnChange>

export type Sides = { before: File | null; after: File | null }
export type Compared = DiffFile & { sections: string[]; hidden: boolean; read(): Promise<Sides> }
type Comparison = { files: Compared[]; rebased: boolean; screen: Screen }

export async function compare(actor: Actor, input: OnChange): Promise<Comparison> {
  const project = await viewProject(actor, input.project)
  const { id: cardId, key } = await findCard(db, project.id, input.card)
  const [clone, screen] = await Promise.all([openProjectClone(project), screenOf(project)])

  async function restore(id: number): Promise<Change> {
    const change = await db.change.findFirst({ where: { id, cardId } })
    if (!change) throw new Failure('not_found', '{key} has no change {id}.', { key, id })
    await restoreChange(clone, change).catch((error) => {
      if (!(error instanceof GitError)) throw error
      log.warn({ err: error }, 'could not restore a change')
      throw new Failure(
        'unavailable',
        "Commit {commit} can't be read. Check that the repository still holds the history that it was made on.",
        { commit: change.commit.slice(0, 7) },
      )
    })
    return change
  }
  const change = await restore(input.change)
  const earlier = input.since ? await restore(input.since) : null
  const from = earlier?.commit ?? change.base
  const { patch, files } = await diffOf(clone, from, change.commit)
  const parts = splitPatch(patch)
  if (parts.length !== files.length) throw new Error(`The patch of change ${change.id} is uneven`)

  // Between two rounds the target branch may have moved, and its files are not the card's work.
  const own = [change, earlier].flatMap((each) => (each ? ChangedFiles.parse(each.files) : []))
  const ownPaths = new Set(own.flatMap(pathsOf))
  const [old, now] = [snapshotOf(clone, from), snapshotOf(clone, change.commit)]
  const compared = files.map((file, index) => ({
    ...file,
    sections: parts[index] ?? [],
    hidden: pathsOf(file).some(screen.isHidden),
    read: async () => ({
      before: await old.read(file.oldPath ?? file.path),
      after: await now.read(file.path),
    }),
  }))
  return {
    files: compared.filter((file) => !earlier || pathsOf(file).some((path) => ownPaths.has(path))),
    rebased: !!earlier && earlier.base !== change.base,
    screen,
  }
}

function pathsOf({ path, oldPath }: DiffFile): string[] {
  return oldPath ? [path, oldPath] : [path]
}
