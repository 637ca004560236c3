import { Contract } from '@/lib/contracts/contract'
import { db } from '@/lib/db/client'
import { waitingDecisions } from '@/lib/inbox/waiting-decisions'
import type { Project } from '@/lib/projects/project'
import { BEING_CODED, holderOf } from '@/lib/schedule/holder'
import type { Selection } from './places'
import { standingOf } from './standing'
import type { Standing, Tile } from './tile'
import { type TileRow, tileRows } from './tile-rows'

/** In the order in which a column shows them. */
export async function readTiles(project: Project, selection: Selection): Promise<Tile[]> {
  const [rows, decisions, coded] = await Promise.all([
    tileRows(project.id, selection),
    waitingDecisions(project, selection.keys),
    db.card.findMany({
      where: { projectId: project.id, ...BEING_CODED },
      select: { key: true, contract: true },
    }),
  ])
  const oldest = new Map(decisions.toReversed().map((decision) => [decision.subject, decision]))
  const claimants = coded.map(({ key, contract }) => ({ key, contract: Contract.parse(contract) }))
  return rows.map((row) => {
    const { key, contract } = row
    const holder = contract && holderOf({ key, contract }, claimants)
    return tileOf(row, standingOf(row, { decision: oldest.get(key), holder }))
  })
}

function tileOf(row: TileRow, standing: Standing): Tile {
  const { key, title, column, requirement, authorId, usd, size, spec, drafts, tasks, change } = row
  return {
    ...{ key, title, column, requirement, authorId, usd, standing },
    rank: [row.weight, row.time.getTime(), row.tie],
    ...(size && { size }),
    ...(spec && { spec }),
    ...(drafts && { drafts }),
    ...(tasks && { tasks }),
    ...(change && { change }),
    ...(row.rejections && column !== 'merged' ? { rejections: row.rejections } : {}),
  }
}
