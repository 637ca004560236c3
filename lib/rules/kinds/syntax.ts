import type { SgNode } from '@ast-grep/napi'
import { z } from 'zod'
import { messageOf } from '@/lib/failure'
import { checkPatternKeys, oneOrMore, type RuleKind } from '@/lib/rules/rule-kind'
import { fingerprint } from '@/lib/rules/source'
import { checkPattern, SyntaxPattern, toMatcher } from '@/lib/rules/syntax-pattern'
import { DIALECTS, dialectOf, LANGUAGES, lineOf, syntaxTree } from '@/lib/rules/syntax-tree'

export const Syntax = z
  .strictObject({
    kind: z.literal('syntax'),
    language: oneOrMore(z.string().toLowerCase().pipe(z.enum(LANGUAGES))),
    forbid: oneOrMore(SyntaxPattern).optional(),
    require: oneOrMore(SyntaxPattern).optional(),
    each: oneOrMore(SyntaxPattern).optional(),
  })
  .superRefine(checkPatternKeys)
type Syntax = z.infer<typeof Syntax>

export const syntax: RuleKind<Syntax> = {
  async prepare(value, { fault }) {
    for (const key of ['forbid', 'require', 'each'] as const) {
      for (const language of value.language) {
        const dialects = DIALECTS.filter((dialect) => dialect.language === language)
        try {
          // One dialect is enough: a pattern with JSX in it has no place in a `.ts` file.
          await Promise.any(dialects.map((dialect) => checkPattern(dialect, value[key] ?? [])))
        } catch (error) {
          return fault(key, messageOf(error instanceof AggregateError ? error.errors[0] : error))
        }
      }
    }
    return { value }
  },

  async find({ language, forbid, require = [], each }, { path, text }) {
    const dialect = dialectOf(path)
    if (!dialect || !language.includes(dialect.language)) return []
    const root = await syntaxTree(dialect, text)
    const lacks = (node: SgNode) => search(node, require).length === 0
    const wanted = describe(require)
    if (forbid)
      return search(root, forbid).map((node) => hit(node, `has the forbidden ${describe(forbid)}`))
    if (!each) return lacks(root) ? [{ what: `lacks ${wanted}` }] : []
    return search(root, each)
      .filter(lacks)
      .map((node) => hit(node, `has ${describe(each)} without ${wanted}`))
  },
}

function search(node: SgNode, patterns: SyntaxPattern[]): SgNode[] {
  return patterns.flatMap((pattern) => {
    try {
      return node.findAll(toMatcher(pattern))
    } catch {
      // `prepare` has seen it work, so it names a kind of node that only the other dialect has.
      return []
    }
  })
}

/** The key ends where a body starts, so that work inside an old offender isn't a new offence. */
function hit(node: SgNode, what: string) {
  const [head = ''] = node.text().split(/(?:\)|=>)\s*\{|:\n|\{\n/, 1)
  return { line: lineOf(node), what, key: fingerprint(head) }
}

function describe(patterns: SyntaxPattern[]): string {
  return patterns
    .map((pattern) => `\`${typeof pattern === 'string' ? pattern : JSON.stringify(pattern)}\``)
    .join(' or ')
}
