import { z } from 'zod'
import { waitingDecisions } from '@/lib/inbox/waiting-decisions'
import type { Actor } from '@/lib/people/actor'
import { InProject, viewProject } from '@/lib/projects/access'
import type { Project } from '@/lib/projects/project'
import { text } from '@/lib/text'
import type { Selection } from './places'
import { readSummary } from './read-summary'
import { readTiles } from './read-tiles'
import { COLUMNS, type Column, type Summary, type Tile } from './tile'

const TILES_AT_ONCE = 50

export const BoardFilter = z.object({
  show: z.enum(['waiting', 'mine']).optional(),
  requirement: text(20).toUpperCase().optional(),
})
export type BoardFilter = z.infer<typeof BoardFilter>

export const ViewBoard = InProject.extend(BoardFilter.shape)
export type ViewBoard = z.infer<typeof ViewBoard>

const Cursor = z
  .string()
  .regex(/^-?\d{1,12},\d{1,13},-?\d{1,10}$/, 'must be the `next` of an earlier answer')
  .transform((cursor) => cursor.split(',').map(Number))
  .pipe(z.tuple([z.number(), z.number(), z.number()]))

export const ViewColumn = ViewBoard.extend({ column: z.enum(COLUMNS), after: Cursor.optional() })
export type ViewColumn = z.infer<typeof ViewColumn>

/** `next` is the rank of the last tile, if there are more. */
export type ColumnPage = { column: Column; items: Tile[]; next: string | null }

/** It holds at least the events up to `seq`. */
export type Board = { seq: number; columns: ColumnPage[]; summary: Summary }

export async function viewBoard(actor: Actor, input: ViewBoard): Promise<Board> {
  const project = await viewProject(actor, input.project)
  const [tiles, summary] = await Promise.all([
    readTiles(project, await selectionOf(actor, project, input)),
    readSummary(project),
  ])
  const columns = COLUMNS.map((column) => pageOf(column, tiles))
  return { seq: project.lastEvent, columns, summary }
}

export async function viewColumn(actor: Actor, input: ViewColumn): Promise<ColumnPage> {
  const { column, after } = input
  const project = await viewProject(actor, input.project)
  const selection = await selectionOf(actor, project, input)
  return pageOf(column, await readTiles(project, { ...selection, columns: [column], after }))
}

async function selectionOf(
  actor: Actor,
  project: Project,
  { show, requirement }: BoardFilter,
): Promise<Selection> {
  const selection = { requirement, limit: TILES_AT_ONCE + 1 }
  if (show === 'mine') return { ...selection, filedBy: actor.id }
  if (show !== 'waiting') return selection
  const mine = (await waitingDecisions(project)).filter(({ signers }) => signers.includes(actor.id))
  return { ...selection, keys: mine.map(({ subject }) => subject) }
}

function pageOf(column: Column, tiles: Tile[]): ColumnPage {
  const all = tiles.filter((tile) => tile.column === column)
  const items = all.slice(0, TILES_AT_ONCE)
  const last = all.length > TILES_AT_ONCE ? items.at(-1) : undefined
  return { column, items, next: last?.rank.join() ?? null }
}
