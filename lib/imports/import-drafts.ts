import { record } from '@/lib/audit/event'
import type { Db } from '@/lib/db/client'
import { parseInput } from '@/lib/failure'
import type { Tx } from '@/lib/projects/transaction'
import { createRequirement, FileRequirement } from '@/lib/requirements/file-requirement'

const MAX_TITLE = 200

const Wording = FileRequirement.pick({ title: true, body: true })

/** `origin` is the same whenever this is imported again: an issue's address or key, or a digest. */
export type Draft = { origin: string; title: string; body: string }

export type Imported = { origin: string; key: string; added: boolean }

/** An origin that the project has adds nothing, even if its requirement was since cancelled. */
export async function importDrafts(tx: Tx, drafts: Draft[]): Promise<Imported[]> {
  const keys = await keysByOrigin(tx.db, tx.project.id, drafts)
  const imported: Imported[] = []
  for (const { origin, ...draft } of drafts) {
    const added = !keys.has(origin)
    const fields = { origin, state: 'draft', authorId: tx.author.id } as const
    const key =
      keys.get(origin) ?? (await createRequirement(tx, { ...fields, ...wordingOf(draft) })).key
    keys.set(origin, key)
    imported.push({ origin, key, added })
  }
  const count = imported.filter(({ added }) => added).length
  if (count) record(tx, 'project.imported', null, { count })
  return imported
}

export async function keysByOrigin(
  client: Db,
  projectId: string,
  drafts: Pick<Draft, 'origin'>[],
): Promise<Map<string | null, string>> {
  const known = await client.requirement.findMany({
    where: { projectId, origin: { in: drafts.map(({ origin }) => origin) } },
    select: { origin: true, key: true },
  })
  return new Map(known.map(({ origin, key }) => [origin, key]))
}

/** A title that is too long is cut, and then opens the body in full. Fails if the body is. */
export function wordingOf(draft: Omit<Draft, 'origin'>): Omit<Draft, 'origin'> {
  const title = draft.title.replace(/\s+/g, ' ').trim()
  if (title.length <= MAX_TITLE) return parseInput(Wording, { title, body: draft.body })
  const cut = `${title.slice(0, MAX_TITLE - 1).replace(/\p{Surrogate}$/u, '')}…`
  return parseInput(Wording, { title: cut, body: `${draft.title}\n\n${draft.body}` })
}
