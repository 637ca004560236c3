import { restoreChange } from '@/lib/changes/current-change'
import type { Change } from '@/lib/db/generated/client'
import type { Clone } from '@/lib/git/clone'
import { changesBetween } from '@/lib/git/diff'
import { snapshotOf } from '@/lib/git/snapshot'
import type { Project } from '@/lib/projects/project'
import { judgeRules } from '@/lib/rules/judge-rules'
import type { Rule } from '@/lib/rules/rule'
import { parseRuleset } from '@/lib/rulesets/ruleset'
import type { Violation } from '@/lib/scope/violation'
import type { Case } from './cases'
import type { Trial } from './proposal'

/** Runs a rule on each offending diff and on its fix, by the code that judges a write. */
export async function tryRule(
  { project, clone }: { project: Project; clone: Clone },
  rule: Rule,
  cases: Case[],
): Promise<Trial[]> {
  const ruleset = { ...(await parseRuleset({})), rules: [rule] }

  async function violationsIn(change: Change): Promise<Violation[]> {
    await restoreChange(clone, change)
    const { base, commit } = change
    const context = { ruleset, limits: project.settings.limits, current: snapshotOf(clone, base) }
    const violations = await judgeRules(context, await changesBetween(clone, base, commit))
    return violations.filter((violation) => violation.rule === rule.name)
  }

  const trials: Trial[] = []
  for (const { subject, finding, offending, fix } of cases) {
    if (!offending) continue
    const flagged = await violationsIn(offending)
    const [wrong] = fix ? await violationsIn(fix) : []
    trials.push({
      subject,
      flags: flagged.some(({ path }) => !finding?.file || path === finding.file),
      passes: fix && !wrong,
      at: wrong && [wrong.path, wrong.line].filter(Boolean).join(':'),
    })
  }
  return trials
}
