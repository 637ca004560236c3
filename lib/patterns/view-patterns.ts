import { db } from '@/lib/db/client'
import type { Card } from '@/lib/db/generated/client'
import type { Actor } from '@/lib/people/actor'
import { type InProject, viewProject } from '@/lib/projects/access'
import { type RunView, runOf } from '@/lib/views/read-subject'
import { screenOf } from '@/lib/views/screen'
import { type Viewer, viewerOf } from '@/lib/views/viewer'
import { type Tally, tallyOf } from './count'
import { RuleProposal } from './proposal'

export type PatternView = Tally & {
  id: number
  title: string
  stands: 'counting' | 'writing' | 'proposed' | 'in_force' | 'declined'
  card: string | null
  proposal: RuleProposal | null
  run: RunView | null
  /** The cards and plans that it was met on after its rule had landed. */
  cameBack: string[]
}

export type PatternsView = { viewer: Viewer; items: PatternView[]; total: number }

const MOST_SHOWN = 100

/** The most frequent first. */
export async function viewPatterns(actor: Actor, input: InProject): Promise<PatternsView> {
  const project = await viewProject(actor, input.project)
  const where = { projectId: project.id }
  const [viewer, screen, total, patterns] = await Promise.all([
    viewerOf(actor, project),
    screenOf(project),
    db.pattern.count({ where }),
    db.pattern.findMany({
      where,
      orderBy: [{ sightings: { _count: 'desc' } }, { id: 'desc' }],
      take: MOST_SHOWN,
      include: {
        run: true,
        card: { select: { key: true, state: true, landedAt: true, rolledBackAt: true } },
        sightings: {
          orderBy: { id: 'asc' },
          select: { subject: true, at: true, finding: { select: { state: true } } },
        },
      },
    }),
  ])
  const items = patterns.map(
    ({ id, title, run, card, proposal, sightings }): PatternView => ({
      id,
      title,
      ...tallyOf(sightings),
      stands: card ? standingOf(card) : run ? 'writing' : 'counting',
      card: card?.key ?? null,
      proposal: card && RuleProposal.parse(proposal),
      run: run && runOf(run),
      cameBack: tallyOf(sightings.filter(({ at }) => card?.landedAt && at > card.landedAt)).met,
    }),
  )
  return { viewer, total, items: await screen.redactAll(items.sort((a, b) => b.count - a.count)) }
}

function standingOf(
  card: Pick<Card, 'state' | 'landedAt' | 'rolledBackAt'>,
): PatternView['stands'] {
  if (card.landedAt) return card.rolledBackAt ? 'declined' : 'in_force'
  return card.state === 'closed' ? 'declined' : 'proposed'
}
