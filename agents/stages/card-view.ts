import { isDeepStrictEqual } from 'node:util'
import type { Card } from '@/lib/cards/card'
import { db } from '@/lib/db/client'
import type { Diff } from '@/lib/git/diff'
import { isBlocking, JudgedCriteria } from '@/lib/reviews/verdict'
import { DEFAULT_TEST_GLOBS } from '@/lib/scope/file-kinds'
import { isLockfile } from '@/lib/worktrees/manifests'
import { numbered } from '../render'
import type { Session } from '../session'

// What the briefs of the coder and the reviewer have in common.

export function cardView({ key, contract }: Card): object {
  const { criteria, tasks } = contract
  const usualTests = isDeepStrictEqual(contract.tests, DEFAULT_TEST_GLOBS)
  return {
    usualTests,
    card: { ...contract, key, criteria: numbered(criteria), tasks: numbered(tasks) },
  }
}

/** Whole files of the diff, as many as fit the role's reading budget. The rest are named. */
export function diffView({ role, isHidden }: Session, { patch, files }: Diff): object {
  const parts = patch.split(/^(?=diff --git )/m)
  let room = role.readingBudget * 4
  const shown: string[] = []
  const left = files.filter(({ path, oldPath = path }) => {
    const own = parts.filter((part) => part.startsWith(`diff --git a/${oldPath} b/${path}\n`))
    const size = own.join('').length
    if (!size || size > room || isLockfile(path) || isHidden(path) || isHidden(oldPath)) return true
    room -= size
    shown.push(...own)
    return false
  })
  return { patch: shown.join('').trimEnd(), left }
}

/** What stood against the card after its last review, if anything did. */
export async function lastRound(card: Card): Promise<object | null> {
  const round = await db.round.findFirst({
    where: { change: { cardId: card.id } },
    orderBy: { id: 'desc' },
    include: { findings: { orderBy: { id: 'asc' } } },
  })
  if (!round || round.passed) return null
  const blocking = round.findings.filter(isBlocking)
  const unmet = JudgedCriteria.parse(round.criteria)
    .map((criterion, index) => ({ ...criterion, number: index + 1 }))
    .filter(({ met }) => !met)
  return {
    unmet,
    findings: blocking.filter(({ state }) => state === 'open'),
    dismissed: blocking.filter(({ state }) => state === 'dismissed'),
  }
}
