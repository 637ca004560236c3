import type { CheckOutcome } from '@/lib/changes/change'
import { db } from '@/lib/db/client'
import { judgeCommandRule } from '@/lib/rules/judge-command-rule'
import { type CommandRule, commandRulesFor } from '@/lib/rules/rule'
import type { Check } from '@/lib/sandbox/environment'
import { matchesPaths } from '@/lib/scope/glob'
import { type Bench, runCheck, runChecks } from './run-checks'

/** `paths` are what changed since `base`, and `extra` are the checks of the cards' contracts. */
type Tested = { commit: string; base: string; paths: string[]; extra: Check[] }

/** Runs everything that a change must pass: the checks for its paths, and the command rules. */
export async function testCommit(bench: Bench, tested: Tested): Promise<CheckOutcome[]> {
  const { commit, paths, extra } = tested
  const checks = [...bench.project.settings.checks, ...extra].filter((check) =>
    paths.some((path) => matchesPaths(check.paths ?? [], path)),
  )
  const outcomes = await runChecks(bench, commit, checks)
  for (const rule of commandRulesFor(bench.ruleset, paths)) {
    outcomes.push(await testRule(bench, tested, rule))
  }
  return outcomes
}

async function testRule(bench: Bench, tested: Tested, rule: CommandRule): Promise<CheckOutcome> {
  const now = await runCheck(bench, tested.commit, rule)
  if (now.passed) return now
  const runOnBase = () => runCheck(bench, tested.base, rule, { reuseFailures: true })
  const violation = await judgeCommandRule(rule, async (side) => {
    const { result: id } = side === 'after' ? now : await runOnBase()
    return db.checkResult.findUniqueOrThrow({ where: { id } })
  })
  return { ...now, passed: !violation }
}
