/** `name` is in lower case, with its schema if the statement gives one. */
export type TableUse = { name: string; offset: number; writes: boolean }

type Token = { word: string; offset: number; isName: boolean; isKeyword: boolean }

/** One level of parentheses. `listing` holds while a comma brings another table. */
type Level = { verb: string; listing: boolean; writes: boolean }

const PART = /(?:[\p{L}_$][\p{L}\p{N}_$]*|"[^"\n]+"|`[^`\n]+`|\[[\p{L}_][\p{L}\p{N}_ ]*\])/u.source
const IGNORED = /--[^\n]*|#\s[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|'(?:[^'\\]+|\\[^']|\\'(?![,);\s])|\\)*'?/
  .source
const TOKENS = new RegExp(`(${IGNORED})|(${PART}(?:\\.${PART})*)|[(),;=]`, 'gu')

const words = (list: string) => new Set(list.split(' '))
const VERBS = words(
  'select insert update delete merge replace create alter drop truncate grant revoke copy',
)
const MODIFIERS = words('only if not exists ignore low_priority table into')
const LIST_ENDS = words(
  'where set group order having limit union except intersect returning values window for fetch when',
)
const NOT_TABLES = words('select with values set lateral dual on of outfile dumpfile stdin')
const NOT_UPDATES = words('for on key do before after of or then grant revoke ,')

/**
 * The tables that SQL names. It reads keywords and not a grammar, because real files mix dialects
 * and a mapper's statement is only a template. A parser would refuse both.
 */
export function tablesIn(sql: string): TableUse[] {
  const tokens = tokenize(sql)
  const uses: TableUse[] = []
  let local = new Set<string>()
  let levels: Level[] = []
  let level: Level = { verb: '', listing: false, writes: false }

  const take = (from: number, writes: boolean, mayBeFunction: boolean) => {
    let index = from
    while (isKeyword(tokens[index], MODIFIERS) || (mayBeFunction && tokens[index]?.word === '('))
      index++
    const token = tokens[index]
    if (!token?.isName || isKeyword(token, NOT_TABLES) || local.has(token.word)) return
    if (mayBeFunction && tokens[index + 1]?.word === '(') return
    if (uses.at(-1)?.offset === token.offset) return
    uses.push({ name: token.word, offset: token.offset, writes })
  }

  tokens.forEach((token, index) => {
    const word = token.isName && !token.isKeyword ? '' : token.word
    const back = (steps: number) => tokens[index - steps]?.word ?? ''
    if (namesLocalTable(tokens, index)) local.add(token.word)
    if (word === ';')
      [local, levels, level] = [new Set(), [], { verb: '', listing: false, writes: false }]
    else if (word === '(') {
      levels.push(level)
      level = { verb: '', listing: false, writes: false }
    } else if (word === ')') level = levels.pop() ?? level
    else if (word === ',' && level.listing) take(index + 1, level.writes, true)
    else if (LIST_ENDS.has(word)) level.listing = false
    else {
      const role = roleOf(word, back, level.verb, tokens[index + 1]?.word)
      if (
        VERBS.has(word) &&
        (word !== 'update' || role) &&
        (word === 'select' || tokens[index + 1]?.word !== '(')
      ) {
        Object.assign(level, { verb: word, listing: false })
      }
      if (role) take(index + 1, role.writes, role.listing)
      if (role && word !== 'join') Object.assign(level, role)
    }
  })
  return uses
}

/** Whether a table follows this keyword, and what happens to it. */
function roleOf(word: string, back: (steps: number) => string, verb: string, next = '') {
  const reads = { writes: false, listing: true }
  const writes = { writes: true, listing: false }
  const defines = ['create', 'alter', 'drop'].includes(verb)
  switch (word) {
    case 'from':
      // Not `EXTRACT(day FROM x)`, `IS DISTINCT FROM x` or `REVOKE … FROM x`.
      if (back(1) === 'distinct' || !['select', 'update', 'delete'].includes(verb)) return null
      return { writes: verb === 'delete', listing: true }
    case 'join':
    case 'straight_join':
      return reads
    case 'using':
      return ['delete', 'merge'].includes(verb) && next !== '(' ? reads : null
    case 'references':
      return { writes: false, listing: false }
    case 'update':
      return NOT_UPDATES.has(back(1)) ? null : { writes: true, listing: true }
    case 'into':
      return verb === 'select' ? null : writes
    case 'insert':
    case 'copy':
      return ['', ';'].includes(back(1)) ? writes : null
    case 'delete':
      return ['', ';'].includes(back(1)) && ['where', ';', ''].includes(back(-2)) ? writes : null
    case 'truncate':
      return next === '(' ? null : { writes: true, listing: true }
    case 'table':
    case 'view':
      return defines && next !== '(' ? { writes: true, listing: verb === 'drop' } : null
    case 'on':
      // `CREATE INDEX i ON t` and `CREATE TRIGGER … AFTER INSERT ON t`.
      if ([1, 2, 3, 4, 5].some((steps) => back(steps) === 'index') && defines) return writes
      return ['before', 'after', 'or'].includes(back(2)) && VERBS.has(back(1)) ? writes : null
    default:
      return null
  }
}

/** `name AS (` or `name (columns) AS (` in a WITH clause, or a temporary table. */
function namesLocalTable(tokens: Token[], index: number): boolean {
  const at = (offset: number) => tokens[index + offset]?.word ?? ''
  if (at(-1) === 'table' && ['temp', 'temporary'].includes(at(-2))) return true
  if (!['with', 'recursive', ','].includes(at(-1))) return false
  let next = 1
  if (at(1) === '(') while (at(next) !== '' && next < 200 && at(next++) !== ')');
  return at(next) === 'as' && ['(', 'materialized', 'not'].includes(at(next + 1))
}

function isKeyword(token: Token | undefined, keywords: Set<string>): boolean {
  return token?.isKeyword === true && keywords.has(token.word)
}

function tokenize(sql: string): Token[] {
  return [...sql.matchAll(TOKENS)].flatMap(({ 0: text, 1: ignored, 2: name, index }) => {
    if (ignored !== undefined) return []
    const word = text.replace(/["`[\]]/g, '').toLowerCase()
    return { word, offset: index, isName: name !== undefined, isKeyword: /^\w+$/.test(text) }
  })
}
