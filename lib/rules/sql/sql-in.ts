import type { Source } from '@/lib/rules/source'

/** Stands where a mapper puts text into the statement at run time. */
export const COMPUTED = '$$'

const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" }
const MARKUP =
  /<!--[\s\S]*?(?:-->|$)|<!\[CDATA\[([\s\S]*?)(?:\]\]>|$)|<[/?!]?([\w:-]+)(?:"[^"<]*"|'[^'<]*'|[^"'<>])*>|&(\w+);/g
const STATEMENTS = new Set(['select', 'insert', 'update', 'delete', 'selectKey', 'sql'])
const STRING = /"""[\s\S]*?"""|'''[\s\S]*?'''|`[^`]*`|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/
  .source
const CODE = new RegExp(
  `//[^\\n]*|/\\*[\\s\\S]*?(?:\\*/|$)|# [^\\n]*|((?:(?:${STRING})[\\s+]*)+)|[^\\n]`,
  'g',
)
const STATEMENT_START =
  /^\W*(<script>\s*)?(select|insert|update|delete|merge|with|create|alter|drop|truncate)\s/i

/** The SQL in a file, with every line where it was. `isEmbedded` if it comes from strings in code. */
export function sqlIn({ path, text }: Source): { sql: string; isEmbedded: boolean } | null {
  if (/\.sql$/i.test(path)) return { sql: withoutParameters(text), isEmbedded: false }
  if (/\.xml$/i.test(path) && /<(mapper|sqlMap)[\s>]/.test(text)) {
    return { sql: withoutParameters(fromMapper(text, fragmentsOf(text))), isEmbedded: false }
  }
  if (!/\.(java|kt|py|[cm]?[jt]sx?)$/.test(path)) return null
  return { sql: withoutParameters(fromCode(text)), isEmbedded: true }
}

/** Keeps every branch of `<if>` and `<choose>`, so that a table in any of them is seen. */
function fromMapper(xml: string, fragments: Map<string, string>): string {
  return xml.replace(MARKUP, (whole, data?: string, tag?: string, entity?: string) => {
    if (entity) return ENTITIES[entity] ?? ' '
    if (data !== undefined) return data
    return ` ${sqlOfTag(tag ?? '', whole, fragments)} ${lineBreaksOf(whole)}`
  })
}

function sqlOfTag(tag: string, markup: string, fragments: Map<string, string>): string {
  const attribute = (name: string) =>
    new RegExp(`\\s${name}\\s*=\\s*["']([^"'\\n]*)`).exec(markup)?.[1]
  const closes = markup.startsWith('</')
  // A fragment may start in mid-statement, as `FROM orders` does.
  if (tag === 'sql' && !closes) return '; select'
  if (STATEMENTS.has(tag)) return ';'
  if (closes) return ''
  if (tag === 'include') return fragments.get(attribute('refid') ?? '') ?? COMPUTED
  if (tag === 'trim') return attribute('prefix')?.replace(/[()]/g, '') ?? ''
  return tag === 'where' || tag === 'set' ? tag : ''
}

/** The fragments that are one name, such as a table's. Longer ones are judged where they stand. */
function fragmentsOf(xml: string): Map<string, string> {
  const fragments = xml.matchAll(
    /<sql\s+id\s*=\s*["']([^"']+)["']\s*>\s*([\w.`"]+)(?:\s+\w+)?\s*<\/sql>/g,
  )
  return new Map(Array.from(fragments, ({ 1: id = '', 2: name = '' }) => [id, name]))
}

function fromCode(code: string): string {
  return code.replace(CODE, (whole, strings?: string) =>
    strings && STATEMENT_START.test(strings)
      ? `;${strings.replace(new RegExp(STRING, 'g'), contentOf)};`
      : lineBreaksOf(whole),
  )
}

function contentOf(literal: string): string {
  const quotes = /^("""|''')/.test(literal) ? 3 : 1
  return literal
    .slice(quotes, -quotes)
    .replace(/\\[nt]/g, ' ')
    .replaceAll('\\', '')
}

function withoutParameters(sql: string): string {
  return sql.replace(
    /([#$])\{[^{}]*\}/g,
    (whole, sign) => (sign === '$' ? COMPUTED : '?') + lineBreaksOf(whole),
  )
}

function lineBreaksOf(text: string): string {
  return text.replace(/[^\n]+/g, '')
}
