import { type Card, loadCard } from '@/lib/cards/card'
import { withOutput } from '@/lib/checks/check-branch'
import { failuresOfBranch, waitForGreen } from '@/lib/checks/red-branch'
import { asBoard, type Tx } from '@/lib/projects/transaction'
import { loadRuleset } from '@/lib/rulesets/load-ruleset'
import { schedule } from '@/lib/schedule/schedule'
import { storable } from '@/lib/text'
import { type Entry, readEntries } from './queue'
import { sendBack } from './send-back'
import type { Setback, Target } from './stack-cards'
import type { Tested } from './test-batch'

const OUTPUT_CHARACTERS = 6_000

/** Takes a card out of the queue, for a new round and a new signature. */
export function setBack({ entry, after, cause, note }: Setback): Promise<void> {
  return whileQueued(entry, async (tx, card) => {
    // Its mates don't land without it, so the coder must be given their work to build on.
    const data = after.map((mate) => ({ cardId: card.id, onId: mate.card.id }))
    await tx.db.dependency.createMany({ data, skipDuplicates: true })
    await sendBack(tx, card, cause, note)
    await schedule(tx)
  })
}

/** A card that fails only what the branch fails too is not at fault, and waits. */
export async function blame(
  { project, clone, tip }: Target,
  { entry, after, failed }: NonNullable<Tested['culprit']>,
  signal: AbortSignal,
): Promise<void> {
  const ruleset = await loadRuleset(project.id, entry.card.ruleset)
  const alreadyRed = await failuresOfBranch({ project, clone, tip, ruleset, signal }, failed)
  if (alreadyRed.length) return whileQueued(entry, (tx, card) => waitForGreen(tx, card, alreadyRed))
  const reports = (await withOutput(failed)).map(
    ({ name, command, output }) =>
      `The check "${name}" fails: ${command}\n${output.slice(-OUTPUT_CHARACTERS)}`,
  )
  await setBack({ entry, after, cause: 'queue', note: storable(reports.join('\n\n')) })
}

/** The card may have moved on while it was tested. Then the result changes nothing. */
function whileQueued(entry: Entry, work: (tx: Tx, card: Card) => Promise<void>): Promise<void> {
  const { id, projectId } = entry.card
  return asBoard(projectId, async (tx) => {
    const [now] = await readEntries(tx.db, projectId, { id })
    const isLanding = await tx.db.landing.count({
      where: { projectId, state: 'pushing', cardIds: { has: id } },
    })
    if (now?.change.id === entry.change.id && !isLanding) await work(tx, await loadCard(tx.db, id))
  })
}
