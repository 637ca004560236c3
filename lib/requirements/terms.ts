const MOST_TERMS = 32
const CHARACTERS_READ = 2_000
const WORD = /\p{Script=Han}+|(?:(?!\p{Script=Han})[\p{L}\p{N}_]){3,}/gu

const COMMON = new Set(
  `add all also and any are but can could does for from has have how into its make need new not now
  our please should than that the their them then there they this use want was what when which will
  with would you 一个 我们 可以 需要 希望 支持 增加 添加 新增 功能 时候 这个 应该`.split(/\s+/),
)

/** What to look for in other texts: English words without their endings, and Chinese by pairs. */
export function termsOf(text: string): string[] {
  const words = text.slice(0, CHARACTERS_READ).normalize('NFKC').toLowerCase().match(WORD) ?? []
  const terms = words
    .flatMap((word) => (/\p{Script=Han}/u.test(word) ? pairsOf([...word]) : word))
    .filter((term) => !COMMON.has(term))
    .map((term) => term.replace(/(?<=[a-z]{4})(ing|ed|es|e|s)$/, ''))
  return [...new Set(terms)].slice(0, MOST_TERMS)
}

function pairsOf(characters: string[]): string[] {
  return characters.slice(1).map((character, index) => characters[index] + character)
}
