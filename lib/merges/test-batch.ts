import { type CheckOutcome, pathsOf } from '@/lib/changes/change'
import { failuresOfBranch } from '@/lib/checks/red-branch'
import { testCommit } from '@/lib/checks/test-commit'
import { db } from '@/lib/db/client'
import { whileWanted } from '@/lib/jobs/while-wanted'
import { loadRuleset } from '@/lib/rulesets/load-ruleset'
import { THROUGH_REVIEW } from './queue'
import type { Stacked, Target } from './stack-cards'

export type Culprit = {
  entry: Stacked
  /** The cards of its unit that came before it. */
  after: Stacked[]
  failed: CheckOutcome[]
  /** The names of the failed checks, if all of them fail without its unit too. */
  alreadyRed: string[]
}

type Tested = {
  /** The cards that can land, and what passed on the last of their commits. */
  passed: Stacked[]
  checks: CheckOutcome[]
  /** The first card that fails on top of those. */
  culprit?: Culprit
}

type Ground = Target & { signal: AbortSignal }

const isGreen = (checks: CheckOutcome[]) => checks.every(({ passed }) => passed)

/** The answer is null if a card left the line meanwhile. The others need not wait for such a test. */
export function testBatch(
  target: Target,
  batch: Stacked[][],
  shift: AbortSignal,
): Promise<Tested | null> {
  const isWanted = () => areInLine(batch.flat())
  return whileWanted(shift, isWanted, (signal) =>
    bisect({ ...target, signal }, batch).catch((error) => {
      if (shift.aborted || !signal.aborted) throw error
      return null
    }),
  )
}

async function areInLine(cards: Stacked[]): Promise<boolean> {
  const id = { in: cards.map(({ decision }) => decision.id) }
  const card = { ...THROUGH_REVIEW, paused: false, project: { paused: false } }
  return (await db.decision.count({ where: { id, state: 'decided', card } })) === cards.length
}

/** Tests the whole batch once. If it fails, halving finds the longest start of it that passes. */
async function bisect(ground: Ground, batch: Stacked[][]): Promise<Tested> {
  const first = (units: number) => batch.slice(0, units).flat()
  let green: { units: number; checks: CheckOutcome[] } = { units: 0, checks: [] }
  let red = batch.length + 1
  for (let units = batch.length; units > green.units; units = Math.floor((green.units + red) / 2)) {
    const checks = await testCards(ground, first(units))
    if (isGreen(checks)) green = { units, checks }
    else red = units
  }
  const passed = first(green.units)
  const suspects = batch[green.units]
  if (!suspects) return { passed, checks: green.checks }

  // Nobody is blamed for one failure: a check that passes the second time is flaky.
  const again = await testCards(ground, first(red))
  if (isGreen(again)) return { passed: first(red), checks: again }
  return { passed, checks: green.checks, culprit: await culpritIn(ground, passed, suspects, again) }
}

/** Takes cards off the end of a unit that fails, for as long as the rest fails too. */
async function culpritIn(
  ground: Ground,
  passed: Stacked[],
  unit: Stacked[],
  checks: CheckOutcome[],
): Promise<Culprit | undefined> {
  const entry = unit.at(-1)
  if (!entry) return undefined
  const after = unit.slice(0, -1)
  const without = after.length ? await testCards(ground, [...passed, ...after]) : []
  if (!isGreen(without)) return culpritIn(ground, passed, after, without)

  const failed = checks.filter((check) => !check.passed)
  const ruleset = await loadRuleset(ground.project.id, entry.card.ruleset)
  const tip = passed.at(-1)?.commit ?? ground.tip
  const alreadyRed = await failuresOfBranch({ ...ground, ruleset, tip }, failed)
  return { entry, after, failed, alreadyRed }
}

/** Each card is held to its own ruleset. What they have in common runs once, as a pass is reused. */
async function testCards(ground: Ground, cards: Stacked[]): Promise<CheckOutcome[]> {
  const { project, tip } = ground
  const commit = cards.at(-1)?.commit ?? tip
  const outcomes = new Map<string, CheckOutcome>()
  for (const number of new Set(cards.map(({ card }) => card.ruleset))) {
    const pinned = cards.filter(({ card }) => card.ruleset === number)
    const bench = { ...ground, ruleset: await loadRuleset(project.id, number) }
    const paths = pinned.flatMap(({ change }) => pathsOf(change))
    const extra = pinned.flatMap(({ card }) => card.contract.checks)
    const checks = await testCommit(bench, { commit, base: tip, paths, extra })
    if (!isGreen(checks)) return checks
    for (const check of checks) outcomes.set(`${check.name}\n${check.command}`, check)
  }
  return [...outcomes.values()]
}
