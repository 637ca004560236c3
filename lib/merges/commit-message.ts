import { Report } from '@/lib/changes/change'
import { CARD_TRAILER } from '@/lib/receipts/statement'
import type { Entry } from './queue'

const oneLine = (text: string) => text.replace(/[\s\p{Cc}]+/gu, ' ').trim()

export function commitMessage({ card, change, decision, requirement }: Entry): string {
  const { summary } = Report.parse(change.report)
  // Only the board's own trailers may start a line with its name.
  const body = summary.replace(/^(?=Countersign-)/gim, ' ').trimEnd()
  const trailers = [
    `${CARD_TRAILER}: ${card.key}`,
    ...(requirement ? [`Countersign-Requirement: ${requirement}`] : []),
    ...decision.verdicts.map(
      ({ name, source }) =>
        `Countersign-Signed-By: ${oneLine(name)}${source === 'person' ? '' : ` (${source})`}`,
    ),
  ]
  return [oneLine(card.title), body, trailers.join('\n')].filter(Boolean).join('\n\n')
}
