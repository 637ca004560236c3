import type { Card } from '@/lib/cards/card'
import type { Run } from '@/lib/db/generated/client'
import { escalate } from '@/lib/decisions/escalate'
import { giveUp, isLearning, MOST_LEARNING_STEPS } from '@/lib/lessons/give-up'
import type { Tx } from '@/lib/projects/transaction'
import { waitRun } from '@/lib/runs/wait-run'
import type { About } from '@/lib/subject'
import type { Budget } from './budgets'
import { today, tomorrow } from './spend'

/** The most that one model call can use. */
export type Reservation = { usd: number; tokens: number }

type Use = Budget & { reservedUsd: number; reservedTokens: number }
type Account = { about: About; use: Use; budget: Budget; raises: number }

const UNITS = ['usd', 'tokens', 'steps', 'minutes'] as const
const CROWDED_WAIT_MS = 5_000

/**
 * Sets the call's worst case aside in every budget, so runs can't overshoot together.
 * Where it doesn't fit, the run waits and the answer is `false`.
 */
export async function reserveCall(
  tx: Tx,
  run: Run,
  card: Card | null,
  call: Reservation,
): Promise<boolean> {
  const accounts = await accountsOf(tx, run, card)
  const spent = accounts.find((account) => exceeded(account, call))
  if (isLearning(run) && (spent || run.stepCount >= MOST_LEARNING_STEPS)) {
    await giveUp(tx, run, 'Its budget is spent.')
    return false
  }
  if (spent) {
    const isDaily = 'project' in spent.about
    await escalate(tx, spent.about, isDaily ? 'daily_budget' : 'budget', exceeded(spent, call))
    await waitRun(tx, run, 'budget', isDaily ? tomorrow() : undefined)
    return false
  }
  // Calls under way mostly use far less than they set aside, so this needs no person.
  const isCrowded = ({ use, ...account }: Account) =>
    exceeded(
      { use, ...account },
      {
        usd: call.usd + use.reservedUsd,
        tokens: call.tokens + use.reservedTokens,
      },
    )
  if (accounts.some(isCrowded)) {
    await waitRun(tx, run, 'time', new Date(Date.now() + CROWDED_WAIT_MS))
    return false
  }
  await tx.db.run.update({
    where: { id: run.id },
    data: { reservedUsd: call.usd, reservedTokens: call.tokens },
  })
  return true
}

/** Says which limit the call would pass, or nothing. */
function exceeded({ use, budget, raises }: Account, call: Reservation): string {
  const needs = { ...call, steps: 1, minutes: 0 }
  const limit = (unit: keyof Budget) => budget[unit] * (raises + 1)
  const unit = UNITS.find((each) => use[each] + needs[each] > limit(each))
  if (!unit) return ''
  const round = (amount: number) => Number(amount.toFixed(2))
  return `${round(use[unit])} + ${round(needs[unit])} > ${round(limit(unit))} ${unit}`
}

async function accountsOf(tx: Tx, run: Run, card: Card | null): Promise<Account[]> {
  const { project } = tx
  const { budgets } = project.settings
  const rows = await tx.db.$queryRaw<(Use & { of: string; key: string; raises: number })[]>`
    WITH accounts AS (
      SELECT 'card' AS of, c.key, c."budgetRaises" AS raises, r.*
      FROM "Card" c JOIN "Run" r ON r."cardId" = c.id WHERE c.id = ${run.cardId}
      UNION ALL
      SELECT 'requirement', q.key, q."budgetRaises", r.*
      FROM "Requirement" q JOIN "Run" r ON r."requirementId" = q.id WHERE q.id = ${run.requirementId}
    )
    SELECT of, key, raises, sum("costUsd") AS usd, sum("stepCount")::float AS steps,
      sum("inputTokens"::float + "cacheReadTokens" + "cacheWriteTokens" + "outputTokens") AS tokens,
      sum("activeMs")::float / 60000 AS minutes,
      sum("reservedUsd") FILTER (WHERE state = 'running') AS "reservedUsd",
      sum("reservedTokens"::float) FILTER (WHERE state = 'running') AS "reservedTokens"
    FROM accounts GROUP BY of, key, raises
    UNION ALL
    SELECT 'day', '', coalesce(max(s."budgetRaises"), 0), coalesce(max(s.usd), 0), 0, 0, 0,
      (SELECT sum("reservedUsd") FROM "Run" WHERE "projectId" = ${project.id} AND state = 'running'), 0
    FROM "Spend" s WHERE s."projectId" = ${project.id} AND s.day = ${today()}::date`

  return rows.map(({ of, key, raises, ...use }) => {
    if (of === 'card' && card) {
      const { budgetUsd: usd, timeboxMinutes: minutes } = card.contract
      return { about: { card }, use, raises, budget: { ...budgets.card, usd, minutes } }
    }
    if (of === 'requirement' && run.requirementId) {
      const about = { requirement: { id: run.requirementId, key } }
      return { about, use, raises, budget: budgets.requirement }
    }
    const budget = { usd: budgets.dailyUsd, tokens: Infinity, steps: Infinity, minutes: Infinity }
    return { about: { project }, use, raises, budget }
  })
}
