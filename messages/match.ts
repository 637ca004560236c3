const PLACEHOLDER = /\{(\w+)\}/

/** Sentences nest, so this also bounds how deep. */
const LONGEST_LINE = 1_000

/** Without these, "Roll back {key}" would also be a person's "Roll back on error". */
const SHAPES: Record<string, RegExp> = { key: /^[RT]-\d+$/, count: /^\d+$/ }

type Match = { sentence: string; values: Record<string, string> }

/** Finds the sentence that a text was made from, and what filled its `{placeholders}`. */
export function matcherOf(sentences: string[]): (text: string) => Match | undefined {
  const wordsIn = (sentence: string): number => sentence.replace(/\{\w+\}/g, '').length
  const candidates = sentences
    .filter((sentence) => wordsIn(sentence) > 0)
    .toSorted((a, b) => wordsIn(b) - wordsIn(a))
    .map((sentence) => ({ sentence, parts: sentence.split(PLACEHOLDER) }))

  return (text) => {
    const hasLines = text.includes('\n')
    if (!hasLines && text.length > LONGEST_LINE) return undefined
    for (const { sentence, parts } of candidates) {
      const values = hasLines === sentence.includes('\n') && valuesIn(text, parts)
      if (values) return { sentence, values }
    }
  }
}

/** `parts` are words and placeholders in turn, with words first and last. */
function valuesIn(text: string, [opening = '', ...parts]: string[]): Match['values'] | undefined {
  if (!text.startsWith(opening)) return undefined
  const values: Match['values'] = {}
  let rest = text.slice(opening.length)
  for (let at = 0; at < parts.length; at += 2) {
    const [name = '', words = ''] = parts.slice(at)
    const end = at + 2 === parts.length ? rest.lastIndexOf(words) : rest.indexOf(words)
    const value = rest.slice(0, end)
    if (end < 0 || SHAPES[name]?.test(value) === false) return undefined
    values[name] = value
    rest = rest.slice(end + words.length)
  }
  return rest === '' ? values : undefined
}
