import type { z } from 'zod'
import { readTiles } from '@/lib/board/read-tiles'
import type { Tile } from '@/lib/board/tile'
import { Blocked } from '@/lib/cards/blocked'
import { type Card, findCard, type OnCard } from '@/lib/cards/card'
import { Evidence, Report } from '@/lib/changes/change'
import { db } from '@/lib/db/client'
import type { Actor } from '@/lib/people/actor'
import { viewProject } from '@/lib/projects/access'
import { type CriterionView, criteriaOf } from './criteria'
import { readSubject, type SubjectView } from './read-subject'
import { type RoundView, roundOf } from './round'
import { screenOf } from './screen'

export type ChangeView = {
  id: number
  commit: string
  at: string
  authorId: string | null
  report: Report
  /** `null` until the board has run the checks. */
  evidence: Evidence | null
  criteria: CriterionView[]
  rounds: RoundView[]
}

type Shown = 'key' | 'kind' | 'title' | 'state' | 'paused' | 'branch' | 'ruleset' | 'closeReason'
type Terms = 'contract' | 'contractRevision' | 'budgetRaises' | 'takenBy' | 'takeoverBranch'

export type CardView = SubjectView & {
  card: Pick<Card, Shown | Terms> & { blocked: Blocked | null; landed: boolean }
  requirement: string | null
  /** A cancelled card and a draft have none. */
  tile: Tile | null
  dependencies: { key: string; title: string; landed: boolean }[]
  /** Oldest first. */
  changes: ChangeView[]
}

export async function viewCard(actor: Actor, input: z.infer<typeof OnCard>): Promise<CardView> {
  const project = await viewProject(actor, input.project)
  const [card, screen] = await Promise.all([
    findCard(db, project.id, input.card),
    screenOf(project),
  ])
  const { id, key, kind, state, paused, branch, ruleset, takenBy, takeoverBranch } = card
  // The decisions are read first, so that the change which one of them names is among the changes.
  const subject = await readSubject(actor, project, { subject: key, owner: { cardId: id } }, screen)
  const [[tile = null], requirement, dependencies, changes] = await Promise.all([
    readTiles(project, { keys: [key] }),
    db.requirement.findUnique({ where: { id: card.requirementId ?? 0 }, select: { key: true } }),
    db.card.findMany({
      where: { dependents: { some: { cardId: id } } },
      select: { key: true, title: true, landedAt: true, rolledBackAt: true },
      orderBy: { id: 'asc' },
    }),
    readChanges(card),
  ])
  const { title, contract, contractRevision, budgetRaises, closeReason } = card
  const blocked = Blocked.nullable().parse(card.blocked)
  const written = await screen.redactAll({
    card: {
      key,
      kind,
      title,
      state,
      paused,
      branch,
      ruleset,
      closeReason,
      blocked,
      contract,
      contractRevision,
      budgetRaises,
      takenBy,
      takeoverBranch,
      landed: card.landedAt !== null,
    },
    tile,
    dependencies: dependencies.map(({ landedAt, rolledBackAt, ...on }) => ({
      ...on,
      landed: !!landedAt && !rolledBackAt,
    })),
    changes,
  })
  return { ...subject, ...written, requirement: requirement?.key ?? null }
}

async function readChanges({ id: cardId, contract }: Card): Promise<ChangeView[]> {
  const rows = await db.change.findMany({
    where: { cardId },
    orderBy: { id: 'asc' },
    omit: { bundle: true, patch: true, files: true },
    include: { rounds: { orderBy: { id: 'asc' }, include: { findings: true } } },
  })
  return rows.map((row) => ({
    id: row.id,
    commit: row.commit,
    at: row.createdAt.toISOString(),
    authorId: row.authorId,
    report: Report.parse(row.report),
    evidence: Evidence.nullable().parse(row.evidence),
    criteria: criteriaOf(contract.criteria, row),
    rounds: row.rounds.map(roundOf),
  }))
}
