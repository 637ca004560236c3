import type { CheckOutcome } from '@/lib/changes/change'
import { newLines } from '@/lib/rules/judge-command-rule'
import { commandRulesFor } from '@/lib/rules/rule'
import type { Check } from '@/lib/sandbox/environment'
import { matchesPaths } from '@/lib/scope/glob'
import { withOutput } from './check-branch'
import { type Bench, runChecks } from './run-checks'

/** `paths` are what changed since `base`, and `extra` are the checks of the cards' contracts. */
type Tested = { commit: string; base: string; paths: string[]; extra: Check[] }

/** Runs everything that a change must pass: the checks for its paths, and the command rules. */
export async function testCommit(bench: Bench, tested: Tested): Promise<CheckOutcome[]> {
  const { commit, base, paths, extra } = tested
  const checks = [...bench.project.settings.checks, ...extra].filter((check) =>
    paths.some((path) => matchesPaths(check.paths ?? [], path)),
  )
  const outcomes = await runChecks(bench, commit, checks)
  for (const outcome of await runChecks(bench, commit, commandRulesFor(bench.ruleset, paths))) {
    outcomes.push({ ...outcome, passed: outcome.passed || (await isOld(bench, base, outcome)) })
  }
  return outcomes
}

/** Only new violations of a rule count: it failed before too, and says nothing that it didn't. */
async function isOld(bench: Bench, base: string, failed: CheckOutcome): Promise<boolean> {
  const earlier = await runChecks(bench, base, [failed], { reuseFailures: true })
  const [now, before] = await withOutput([failed, ...earlier])
  if (!now || !before || before.passed) return false
  return now.output.trim() !== '' && newLines(before.output, now.output).length === 0
}
