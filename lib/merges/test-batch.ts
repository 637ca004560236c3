import type { CheckOutcome } from '@/lib/changes/change'
import { testCommit } from '@/lib/checks/test-commit'
import { loadRuleset } from '@/lib/rulesets/load-ruleset'
import type { Stacked, Target } from './stack-cards'
import { pathsOf } from './terms'

export type Tested = {
  /** The cards that can land, and what passed on the last of their commits. */
  passed: Stacked[]
  checks: CheckOutcome[]
  /** The first card that fails on top of those. */
  culprit?: { entry: Stacked; after: Stacked[]; failed: CheckOutcome[] }
}

type Test = (cards: Stacked[]) => Promise<CheckOutcome[]>

const isGreen = (checks: CheckOutcome[]) => checks.every(({ passed }) => passed)

/** Tests the whole batch once. If it fails, halving finds the longest start of it that passes. */
export async function testBatch(
  target: Target,
  batch: Stacked[][],
  signal: AbortSignal,
): Promise<Tested> {
  const test: Test = (cards) => testCards(target, cards, signal)
  const first = (units: number) => batch.slice(0, units).flat()
  let green: { units: number; checks: CheckOutcome[] } = { units: 0, checks: [] }
  let red = batch.length + 1
  for (let units = batch.length; units > green.units; units = (green.units + red) >> 1) {
    const checks = await test(first(units))
    if (isGreen(checks)) green = { units, checks }
    else red = units
  }
  const passed = first(green.units)
  const suspects = batch[green.units] ?? []

  // Nobody is blamed for one failure: a check that passes the second time is flaky.
  let culprit: Tested['culprit']
  for (const [index, entry] of [...suspects.entries()].reverse()) {
    const after = suspects.slice(0, index)
    const checks = await test([...passed, ...after, entry])
    if (isGreen(checks) && !culprit) return { passed: first(red), checks }
    if (isGreen(checks)) break
    culprit = { entry, after, failed: checks.filter((check) => !check.passed) }
  }
  return { passed, checks: green.checks, culprit }
}

/** Each card is held to its own ruleset. What they have in common runs once, as a pass is reused. */
async function testCards(
  { project, clone, tip }: Target,
  cards: Stacked[],
  signal: AbortSignal,
): Promise<CheckOutcome[]> {
  const commit = cards.at(-1)?.commit ?? tip
  const outcomes = new Map<string, CheckOutcome>()
  for (const number of new Set(cards.map(({ card }) => card.ruleset))) {
    const pinned = cards.filter(({ card }) => card.ruleset === number)
    const bench = { project, clone, tip, signal, ruleset: await loadRuleset(project.id, number) }
    const paths = pinned.flatMap(({ change }) => pathsOf(change))
    const extra = pinned.flatMap(({ card }) => card.contract.checks)
    const checks = await testCommit(bench, { commit, base: tip, paths, extra })
    if (!isGreen(checks)) return checks
    for (const check of checks) outcomes.set(`${check.name}\n${check.command}`, check)
  }
  return [...outcomes.values()]
}
