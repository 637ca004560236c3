import { isDeepStrictEqual } from 'node:util'
import { pathsOf } from '@/lib/changes/change'
import { contentOf } from '@/lib/decisions/kinds/kind'
import { ownersIn } from '@/lib/decisions/signers'
import { digestOf } from '@/lib/digest'
import type { Tx } from '@/lib/projects/transaction'
import { type Entry, isSigned, readEntries } from './queue'
import { askAgain } from './request-merge'
import { sayIfUnsignable } from './shortfall'
import { type Authority, authorityOf, quorumOf, standing, termsFor } from './terms'

/** Whether the card is signed as it stands, by people who may sign, as often as the project asks. */
export function isAuthorised(authority: Authority, entry: Entry): boolean {
  const { card, change, decision } = entry
  const given = standing(authority, decision.verdicts)
  const terms = termsFor(authority, card, pathsOf(change))
  return isSigned(entry) && isAsSigned(entry) && given.length >= quorumOf(terms, given)
}

function isAsSigned({ card, change, decision }: Entry): boolean {
  const { contract, commit, branch } = contentOf(decision, 'merge')
  return contract === digestOf(card.contract) && commit === change.commit && branch === card.branch
}

/** Members and settings change while cards wait. This asks anew where that matters. */
export async function reviewSignatures(tx: Tx, cardId?: number): Promise<Entry[]> {
  const read = () => readEntries(tx.db, tx.project.id, { id: cardId })
  const entries = await read()
  if (entries.length === 0) return entries
  const authority = await authorityOf(tx)
  const { length: eventsBefore } = tx.events
  for (const entry of entries) {
    if (await lostMate(tx, entry)) await signAnew(tx, entry, [])
    else if (!isAuthorised(authority, entry)) await review(tx, authority, entry)
  }
  return tx.events.length === eventsBefore ? entries : read()
}

async function review(tx: Tx, authority: Authority, entry: Entry): Promise<void> {
  const { card, change, decision } = entry
  const kept = isAsSigned(entry) ? standing(authority, decision.verdicts) : []
  const terms = termsFor(authority, card, pathsOf(change))
  const isCurrent =
    decision.state === 'open' &&
    isAsSigned(entry) &&
    kept.length === decision.verdicts.length &&
    quorumOf(terms, kept) === decision.quorum &&
    isDeepStrictEqual(terms.owners, ownersIn(decision))
  if (isCurrent) await sayIfUnsignable(tx, card, decision, authority)
  else await signAnew(tx, entry, kept)
}

/** A card that was signed together with a cancelled one was never signed to land without it. */
async function lostMate(tx: Tx, { card, mates }: Entry): Promise<boolean> {
  if (mates.length === 0) return false
  const where = { projectId: tx.project.id, key: { in: mates }, state: 'closed' } as const
  if (!(await tx.db.card.count({ where }))) return false
  await tx.db.together.delete({ where: { cardId: card.id } })
  return true
}

export function signAnew(tx: Tx, entry: Entry, kept: Entry['decision']['verdicts']): Promise<void> {
  const { card, change, decision } = entry
  const now = { contract: digestOf(card.contract), commit: change.commit, branch: card.branch }
  const content = { ...contentOf(decision, 'merge'), ...now, change: change.id }
  return askAgain(tx, card, decision, { content, paths: pathsOf(change), kept })
}
