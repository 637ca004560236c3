import type { CheckOutcome } from '@/lib/changes/change'
import { db } from '@/lib/db/client'
import type { CheckResult } from '@/lib/db/generated/client'
import { digestOf } from '@/lib/digest'
import type { Clone } from '@/lib/git/clone'
import { treeOf } from '@/lib/git/tree'
import type { Project } from '@/lib/projects/project'
import { type Surroundings, surroundingsOf } from '@/lib/projects/surroundings'
import type { Ruleset } from '@/lib/rulesets/ruleset'
import type { Check } from '@/lib/sandbox/environment'
import { runOnCommit } from '@/lib/worktrees/run-on-commit'
import { SetupFailed } from '@/lib/worktrees/run-setup'

const TIMEOUT_SECONDS = 30 * 60

/** Where checks run. */
export type Bench = {
  project: Project
  ruleset: Ruleset
  clone: Clone
  /** A commit of the branch. The setup that cards share runs on it, not on a card's code. */
  tip?: string
  signal?: AbortSignal
}

/** A command rule has a time limit of its own. */
type Timed = Check & { timeoutSeconds?: number }

export async function runChecks(
  bench: Bench,
  commit: string,
  checks: Check[],
): Promise<CheckOutcome[]> {
  const outcomes: CheckOutcome[] = []
  for (const check of checks) outcomes.push(await runCheck(bench, commit, check))
  return outcomes
}

/**
 * Runs a check on a clean checkout of a commit or tree. A pass is reused for the same tree,
 * environment and command. A failure is reused only on request, so that a flaky check shows as such.
 */
export async function runCheck(
  bench: Bench,
  commit: string,
  check: Timed,
  { reuseFailures = false } = {},
): Promise<CheckOutcome> {
  const { name, command } = check
  const projectId = bench.project.id
  const surroundings = await surroundingsOf(bench.project, bench.ruleset)
  const tree = await treeOf(bench.clone, commit)
  const digest = digestOf({ tree, environment: surroundings.environment, command })
  const earlier = await db.checkResult.findMany({
    where: { projectId, digest },
    orderBy: { id: 'desc' },
    omit: { output: true },
  })
  let result = earlier.find(isPass) ?? (reuseFailures ? earlier[0] : undefined)
  if (!result) {
    const ran = await run(bench, surroundings, commit, check)
    result = await db.checkResult.create({ data: { projectId, digest, command, ...ran } })
  }
  const passed = isPass(result)
  const flaky = passed && !earlier.every(isPass)
  return { name, command, passed, flaky, ms: result.ms, result: result.id }
}

function isPass({ exitCode }: Pick<CheckResult, 'exitCode'>): boolean {
  return exitCode === 0
}

async function run(
  { clone, tip, signal }: Bench,
  { environment, isHidden, redact }: Surroundings,
  commit: string,
  { command, timeoutSeconds = TIMEOUT_SECONDS }: Timed,
): Promise<Pick<CheckResult, 'exitCode' | 'output' | 'ms'>> {
  try {
    const tested = { clone, commit, base: tip, environment, isHidden }
    const timeoutMs = timeoutSeconds * 1_000
    const [result] = await runOnCommit(tested, [command], { timeoutMs, signal })
    if (!result) throw new Error('The sandbox gave no result')
    const { exitCode, timedOut, output, ms } = result
    return { exitCode: timedOut ? null : exitCode, output: await redact(output), ms }
  } catch (error) {
    if (!(error instanceof SetupFailed)) throw error
    return { exitCode: null, output: await redact(`The setup failed.\n${error.output}`), ms: 0 }
  }
}
