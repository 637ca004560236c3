import { readdirSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { Lang, parse, type SgNode } from '@ast-grep/napi'

type Written = { path: string; text: string; isProse: boolean }

const TWO_WORDS = /\b[A-Za-z][a-z]+ (\S+ )?[a-z]{2,}\b|\b[A-Z][a-z]+:? \{/
const CODE =
  /\b(SELECT|UPDATE|INSERT|DELETE|JOIN|WHERE|AND|AS|LIMIT)\b|^(use server|Bearer|---|rm -)|Countersign-|-src /

/** A log, a programmer or a model reads these. */
const UNSEEN = [
  ...['new Error($$$)', 'log.$_($$$)', 'sql`$$$`'].map((pattern) => ({ pattern })),
  { kind: 'arguments', follows: { regex: '\\.describe$' } },
]

export const shapeOf = (sentence: string): string => sentence.replace(/\{\w+\}/g, '{}')

/** A list of words that holds Chinese is no English sentence. */
function isProse(text: string): boolean {
  return TWO_WORDS.test(text) && !CODE.test(text) && !/\p{Script=Han}/u.test(text)
}

function filesIn(...roots: string[]): string[] {
  return roots.flatMap((root) =>
    readdirSync(root, { recursive: true, encoding: 'utf8' }).map((path) => join(root, path)),
  )
}

/** Every string of the server's code. A template's substitutions read `{}`. */
export function writtenTexts(): Written[] {
  const rule = {
    any: [{ kind: 'string' }, { kind: 'template_string' }],
    not: { inside: { any: UNSEEN, stopBy: 'end' as const } },
  }
  return filesIn('agents', 'app', 'lib')
    .filter((path) => path.endsWith('.ts') && !/\.test\.|\/(generated|testing)\//.test(path))
    .flatMap((path) =>
      parse(Lang.TypeScript, readFileSync(path, 'utf8'))
        .root()
        .findAll({ rule })
        .map(textOf)
        .map((text) => ({ path, text, isProse: isProse(text) })),
    )
}

function textOf(string: SgNode): string {
  const parts = string.children().slice(1, -1)
  return parts
    .map((part) => (part.is('template_substitution') ? '{}' : part.text()))
    .join('')
    .replaceAll('\\n', '\n')
    .replace(/\\(.)/g, '$1')
}

/** The name and the description of each built-in role, workflow and template, and a template's lines. */
export function builtInTexts(): Written[] {
  return filesIn('agents/roles', 'agents/workflows', 'agents/templates').flatMap((path) => {
    const [, matter = '', body = ''] = readFileSync(path, 'utf8').split(/^---$/m)
    const description = matter.match(/(?<=^description: ).+/m) ?? []
    const lines = path.includes('templates') ? (body.match(/.+/g) ?? []) : []
    const texts = [basename(path, '.md'), ...description, ...lines]
    return texts.map((text) => ({ path, text, isProse: true }))
  })
}
