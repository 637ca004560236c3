import { diffArrays } from 'diff'

type Part = { text: string; is: 'same' | 'added' | 'removed' }
type Pair = { before?: string; after?: string }

/** Past this, a text counts as rewritten, which is also how it reads best. */
const MOST_EDITS = 600

// Chinese has no spaces to split on.
const segmenter = new Intl.Segmenter('zh', { granularity: 'word' })
const wordsOf = (text: string): string[] => Array.from(segmenter.segment(text), (s) => s.segment)

export function wordChanges(before: string, after: string): Part[] {
  if (before === after) return [{ text: after, is: 'same' }]
  const changes = diffArrays(wordsOf(before), wordsOf(after), { maxEditLength: MOST_EDITS })
  const parts: Part[] = []
  let [removed, added] = changes ? ['', ''] : [before, after]
  const flush = (): void => {
    if (removed) parts.push({ text: removed, is: 'removed' })
    if (added) parts.push({ text: added, is: 'added' })
    ;[removed, added] = ['', '']
  }
  for (const [index, change] of changes?.entries() ?? []) {
    const text = change.value.join('')
    // A lone space between two changed words would cut one new phrase into confetti.
    const joins = text === ' ' && removed && added && index + 1 < (changes?.length ?? 0)
    if (change.removed || (joins && !change.added)) removed += text
    if (change.added || (joins && !change.removed)) added += text
    if (change.added || change.removed || joins) continue
    flush()
    parts.push({ text, is: 'same' })
  }
  flush()
  return parts
}

/** Lines up two lists. An item that stands where a removed one stood is its new wording. */
export function pairUp(before: string[], after: string[]): Pair[] {
  const pairs: Pair[] = []
  let unpaired: Pair[] = []
  for (const { value, added, removed } of diffArrays(before, after)) {
    if (!added) unpaired = []
    for (const text of value) {
      const pair = (added && unpaired.shift()) || {}
      if (!pairs.includes(pair)) pairs.push(pair)
      if (!added) pair.before = text
      if (!removed) pair.after = text
      else unpaired.push(pair)
    }
  }
  return pairs
}
