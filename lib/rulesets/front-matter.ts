import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml'
import { z } from 'zod'
import { describeIssues, messageOf } from '@/lib/failure'
import { isTooIntricate } from '@/lib/scope/glob'

/** Why a file of a ruleset can't be used. */
export type Problem = { path: string; line: number; message: string }

export type Parsed<T> = { value: T } | { problem: Problem }

const OPENING = /^\s*---[ \t]*\n/
const CLOSING = /^(---|\.\.\.)[ \t]*$/m

/** A YAML list, or one line with commas as people also write it. */
export const List = z.preprocess((value) => {
  if (typeof value !== 'string') return value ?? []
  return value.split(/[,\n](?![^{(]*[})])/).flatMap((item) => item.trim() || [])
}, z.array(z.string()))

/** Patterns for `matchesPaths`. */
export const Paths = List.pipe(
  z.array(
    z
      .string()
      .trim()
      .max(500)
      .regex(/[^!/.]/, 'must name a file, a folder or a glob')
      .overwrite((glob) => glob.replace(/\\(?![[\]()])/g, '/'))
      .refine((glob) => !isTooIntricate(glob), 'has too many wildcards'),
  ),
)

/** Reads Markdown with front matter. The text below it comes back as `body`. */
export function parseMarkdown<T>(
  schema: z.ZodType<T>,
  path: string,
  source: string,
): Parsed<T & { body: string }> {
  const isBorrowed = path.startsWith('.claude/')
  const { yaml, body, isUnclosed } = split(source)
  if (isUnclosed && !isBorrowed) {
    return { problem: { path, line: 1, message: 'the front matter has no closing `---` line' } }
  }
  const needsQuotes =
    isBorrowed && parseDocument(yaml).errors.length + Number(/[:-] +\*/.test(yaml))
  const fields = parseYaml(schema, path, needsQuotes ? withQuotes(yaml) : yaml)
  return 'problem' in fields ? fields : { value: { ...fields.value, body } }
}

/** Reads YAML, or JSON, and places a fault on the line of the key that has it. */
export function parseYaml<T>(schema: z.ZodType<T>, path: string, yaml: string): Parsed<T> {
  const problem = (line: number, message: string) => ({ problem: { path, line, message } })
  const document = parseDocument(yaml, { merge: true })
  // An unknown tag is only a warning to YAML, but `- !src/old` would lose its meaning.
  const [error] = [...document.errors, ...document.warnings]
  if (error) return problem(error.linePos?.[0].line ?? 1, error.message.replace(/ at line.*/s, ''))
  let data: unknown
  try {
    data = document.toJS() ?? {}
  } catch (error) {
    const line = yaml.split('\n').findIndex((text) => /[:[,-] *\*/.test(text)) + 1
    return problem(line || 1, `${messageOf(error)}. Put a value that starts with * in quotes`)
  }
  const fields = schema.safeParse(data)
  if (fields.success) return { value: fields.data }
  const { issues } = fields.error
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0]
  const stray = issue?.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : []
  return problem(lineIn(yaml, [...(issue?.path ?? []), ...stray]), describeIssues(fields.error))
}

/** The line of a nested key in front matter, or of the nearest parent that is there. */
export function lineOfKey(source: string, keys: PropertyKey[]): number {
  return lineIn(split(source).yaml, keys)
}

function lineIn(yaml: string, keys: PropertyKey[]): number {
  const lineCounter = new LineCounter()
  let node: unknown = parseDocument(yaml, { lineCounter }).contents
  let offset = 0
  for (const key of keys) {
    const pair = isMap(node)
      ? node.items.find((item) => isScalar(item.key) && item.key.value === key)
      : undefined
    node = isSeq(node) ? node.get(key, true) : pair?.value
    const mark = pair?.key ?? node
    if (isNode(mark)) offset = mark.range?.[0] ?? offset
  }
  return lineCounter.linePos(offset).line
}

/** The YAML keeps its line numbers. */
function split(source: string): { yaml: string; body: string; isUnclosed?: boolean } {
  const text = source.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n')
  const opening = OPENING.exec(text)?.[0] ?? ''
  const rest = text.slice(opening.length)
  const closing = opening ? CLOSING.exec(rest) : null
  if (!closing) return { yaml: '', body: text.trim(), isUnclosed: opening !== '' }
  return {
    yaml: opening.replace(/.+/g, '') + rest.slice(0, closing.index),
    body: rest.slice(closing.index + closing[0].length).trim(),
  }
}

/** Claude Code takes `globs: *.ts` and a description with colons in it, which YAML doesn't. */
function withQuotes(yaml: string): string {
  return yaml.replace(/^([\w-]+: +| *- +(?=[*!]))(\S.*)$/gm, (line, key: string, value: string) => {
    const alone = parseDocument(`key: ${value}`)
    const isPlain = alone.errors.length === 0 && !/^[*!]/.test(value)
    const isList = /^\[.*\*.*\]\s*$/.test(value)
    if (isList && !isPlain)
      return key + JSON.stringify(value.trim().slice(1, -1).replace(/["']/g, ''))
    return isPlain || (/^["[]\S*$/.test(value) && !/[\]"]$/.test(value))
      ? line
      : key + JSON.stringify(value.trim())
  })
}
