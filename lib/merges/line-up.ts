import { explainBlock } from '@/lib/cards/blocked'
import { type Entry, isSigned } from './queue'

/** Cards that land in one move or not at all. Most units are a single card. */
export type Unit = Entry[]

export function waitsForGreen({ card }: Entry): boolean {
  return explainBlock(card.blocked)?.cause === 'red_branch'
}

/** What can land now, in order: a card comes after those it needs, and beside its mates. */
export function lineUp(entries: Entry[]): Unit[] {
  const ready = readyAmong(entries)
  const ordered = new Set<Entry>()
  const place = (key: string): void => {
    const entry = ready.get(key)
    if (!entry) return
    ready.delete(key)
    entry.needs.forEach(place)
    ordered.add(entry)
  }
  for (const { card, mates } of [...ready.values()]) [card.key, ...mates].forEach(place)

  const units: Unit[] = []
  const placed = new Set<string>()
  for (const entry of ordered) {
    const last = units.at(-1)
    if (last?.some(({ mates }) => mates.some((key) => !placed.has(key)))) last.push(entry)
    else units.push([entry])
    placed.add(entry.card.key)
  }
  return units
}

function readyAmong(entries: Entry[]): Map<string, Entry> {
  const able = entries.filter((entry) => isSigned(entry) && !entry.card.paused)
  const ready = new Map(able.filter((e) => !waitsForGreen(e)).map((e) => [e.card.key, e]))
  const lacksOthers = ({ needs, mates }: Entry) => [...needs, ...mates].some((k) => !ready.has(k))
  for (let size = -1; size !== ready.size; ) {
    size = ready.size
    for (const [key, entry] of ready) if (lacksOthers(entry)) ready.delete(key)
  }
  return ready
}
