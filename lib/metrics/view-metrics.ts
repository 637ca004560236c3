import { z } from 'zod'
import type { Actor } from '@/lib/people/actor'
import { InProject, viewProject } from '@/lib/projects/access'
import { CONTEXT_SIZES, DIMENSIONS, type Figures } from './figures'
import { MetricsFilter, type Period, periodOf } from './filter'
import { figuresOf, readFigures, type Step } from './read-figures'
import { type RuleRefusals, readRefusals } from './read-refusals'
import { stepFor, stepsOf } from './steps'
import { tallyCards } from './tally-cards'

export const ViewMetrics = InProject.extend({
  ...MetricsFilter.shape,
  by: z.enum(DIMENSIONS).default('role'),
})
export type ViewMetrics = z.infer<typeof ViewMetrics>

type Outcomes = Pick<Figures, 'merged' | 'cancelled' | 'firstPassRate' | 'roundsPerCard'>

export type Metrics = {
  period: Period
  total: Figures
  step: Step
  trend: (Period & Figures)[]
  groups: ({ name: string } & Figures)[]
  /** By the size at which each band of contexts starts. */
  contexts: ({ context: number } & Outcomes)[]
  refusals: RuleRefusals[]
}

export async function viewMetrics(actor: Actor, input: ViewMetrics): Promise<Metrics> {
  const { id } = await viewProject(actor, input.project)
  const period = periodOf(input)
  const filter = { ...input, ...period }
  const step = stepFor(period)
  await tallyCards(id, period)
  const [total, trend, groups, contexts, refusals] = await Promise.all([
    readFigures(id, filter, 'nothing'),
    readFigures(id, filter, step),
    readFigures(id, filter, input.by),
    readFigures(id, filter, 'context'),
    readRefusals(id, filter),
  ])
  return {
    period,
    total: total.get('') ?? figuresOf(),
    step,
    trend: [...stepsOf(period, step)].map(([start, days]) => ({
      ...days,
      ...(trend.get(start) ?? figuresOf()),
    })),
    groups: [...groups]
      // A card has several roles and models, and the others of them were not asked for.
      .filter(([name]) => String(input[input.by] ?? name) === name)
      .map(([name, figures]) => ({ name, ...figures }))
      .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true })),
    contexts: CONTEXT_SIZES.map((context) => {
      const figures = contexts.get(String(context)) ?? figuresOf()
      const { merged, cancelled, firstPassRate, roundsPerCard } = figures
      return { context, merged, cancelled, firstPassRate, roundsPerCard }
    }),
    refusals,
  }
}
