import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Lang, parse, type SgNode } from '@ast-grep/napi'
import { expect, test } from 'vitest'
import { slotsOf } from './testing/icu'
import failures from './zh-CN/failures.json'

/** Only agents, scripts and the terminal are told what fails in these. */
const NOT_FOR_PAGES = [
  'app/api/mcp/',
  'app/doors/idempotency.ts',
  'lib/changes/',
  'lib/forges/receive-webhook.ts',
  'lib/git/search.ts',
  'lib/instance/',
  'lib/merges/sign-as-ci.ts',
  'lib/receipts/',
  'lib/rules/',
  'lib/rulesets/front-matter.ts',
  'lib/rulesets/write-starter.ts',
  'lib/sandbox/',
  'lib/scope/',
  'lib/worktrees/',
]

/** `$S` is the sentence. */
const PLACES = [
  'new Failure($CODE, $S)',
  'new Failure($CODE, $S, $VALUES)',
  'super($CODE, $S, $VALUES)',
  'const sentence = $S',
  '$SCHEMA.min($_, $S)',
  '$SCHEMA.max($_, $S)',
  '$SCHEMA.regex($_, $S)',
  '$SCHEMA.refine($_, $S)',
  { context: '({ error: $S })', selector: 'pair' },
]

const sources = ['app', 'lib']
  .flatMap((root) =>
    readdirSync(root, { recursive: true, encoding: 'utf8' }).map((path) => join(root, path)),
  )
  .filter((path) => path.endsWith('.ts') && !/\.test\.|\/(generated|testing)\//.test(path))
  .map((path) => ({ path, root: parse(Lang.TypeScript, readFileSync(path, 'utf8')).root() }))

function stringsIn(node: SgNode | null): string[] {
  return (node?.findAll({ rule: { kind: 'string' } }) ?? []).map((string) =>
    string.text().slice(1, -1).replaceAll('\\n', '\n').replace(/\\(.)/g, '$1'),
  )
}

test('every sentence that a person can meet on a page has a translation', () => {
  const rule = { any: PLACES.map((pattern) => ({ pattern })) }
  const sentences = sources
    .filter(({ path }) => !NOT_FOR_PAGES.some((start) => path.startsWith(start)))
    .flatMap(({ root }) => root.findAll({ rule }))
    .flatMap((place) => stringsIn(place.getMatch('S')))
    .filter((string) => string.includes(' '))
  expect(sentences).toContain('The email address or the password is wrong.')
  expect(sentences).toContain('must not be empty')
  expect(sentences.filter((sentence) => !Object.hasOwn(failures, sentence))).toEqual([])
})

test('no translation outlives its sentence', () => {
  const written = new Set(sources.flatMap(({ root }) => stringsIn(root)))
  expect(Object.keys(failures).filter((sentence) => !written.has(sentence))).toEqual([])
})

test('a translation has the placeholders of its sentence', () => {
  for (const [sentence, translation] of Object.entries(failures)) {
    const placeholders = [...new Set(sentence.match(/\{\w+\}/g))].sort()
    expect(slotsOf(translation), sentence).toEqual(placeholders)
  }
})
