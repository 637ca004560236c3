import type { CheckOutcome } from '@/lib/changes/change'
import { db } from '@/lib/db/client'
import type { CheckResult } from '@/lib/db/generated/client'
import { digestOf } from '@/lib/digest'
import type { Clone } from '@/lib/git/clone'
import { treeOf } from '@/lib/git/commit'
import type { Project } from '@/lib/projects/project'
import { type Surroundings, surroundingsOf } from '@/lib/projects/surroundings'
import type { Ruleset } from '@/lib/rulesets/ruleset'
import type { Check } from '@/lib/sandbox/environment'
import { runOnCommit } from '@/lib/worktrees/run-on-commit'
import { SetupFailed } from '@/lib/worktrees/run-setup'

const TIMEOUT_MINUTES = 30

/** Where checks run. */
export type Bench = {
  project: Project
  ruleset: Ruleset
  clone: Clone
  /** A commit of the branch. The setup that cards share runs on it, not on a card's code. */
  tip?: string
  signal?: AbortSignal
}

/**
 * Runs checks on a clean checkout. A pass is reused for the same tree, environment and command.
 * A failure is reused only on request, so that a check that is flaky shows as such.
 */
export async function runChecks(
  bench: Bench,
  commit: string,
  checks: Check[],
  { reuseFailures = false } = {},
): Promise<CheckOutcome[]> {
  const projectId = bench.project.id
  const surroundings = await surroundingsOf(bench.project, bench.ruleset)
  const { environment } = surroundings
  const tree = await treeOf(bench.clone, commit)
  const outcomes: CheckOutcome[] = []
  for (const { name, command } of checks) {
    const digest = digestOf({ tree, environment, command })
    const earlier = await db.checkResult.findMany({
      where: { projectId, digest },
      orderBy: { id: 'desc' },
      omit: { output: true },
    })
    const { id, passed, ms } =
      earlier.find((result) => result.passed) ??
      (reuseFailures ? earlier[0] : undefined) ??
      (await db.checkResult.create({
        data: { projectId, digest, command, ...(await run(bench, surroundings, commit, command)) },
      }))
    const flaky = passed && earlier.some((result) => !result.passed)
    outcomes.push({ name, command, passed, flaky, ms, result: id })
  }
  return outcomes
}

async function run(
  { clone, tip, signal }: Bench,
  { environment, isHidden, redact }: Surroundings,
  commit: string,
  command: string,
): Promise<Pick<CheckResult, 'passed' | 'output' | 'ms'>> {
  try {
    const tested = { clone, commit, base: tip, environment, isHidden }
    const [result] = await runOnCommit(tested, [command], {
      timeoutMs: TIMEOUT_MINUTES * 60_000,
      signal,
    })
    signal?.throwIfAborted()
    if (!result) throw new Error('The sandbox gave no result')
    const ending = result.timedOut ? `\nStopped after ${TIMEOUT_MINUTES} minutes.` : ''
    const output = await redact(result.output + ending)
    return { passed: result.exitCode === 0 && !result.timedOut, output, ms: Math.round(result.ms) }
  } catch (error) {
    if (!(error instanceof SetupFailed)) throw error
    return { passed: false, output: await redact(`The setup failed.\n${error.output}`), ms: 0 }
  }
}
