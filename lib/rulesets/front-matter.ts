import { VFile } from 'vfile'
import { matter } from 'vfile-matter'
import { YAMLParseError } from 'yaml'
import { z } from 'zod'
import { describeIssues } from '@/lib/failure'

/** Why a file of a ruleset can't be used. */
export type Problem = { path: string; line: number; message: string }

export type Parsed<T> = { value: T } | { problem: Problem }

/** A YAML list, or one line with commas as people also write it. */
export const List = z.union([
  z.array(z.string()),
  z
    .string()
    .transform((line) => line.split(/,(?![^{(]*[})])/).flatMap((item) => item.trim() || [])),
])

/** Reads Markdown with front matter. The text below it comes back as `body`. */
export function parseMarkdown<T>(
  schema: z.ZodType<T>,
  path: string,
  source: string,
): Parsed<T & { body: string }> {
  const file = new VFile(source)
  try {
    matter(file, { strip: true })
  } catch (error) {
    if (!(error instanceof YAMLParseError)) throw error
    return { problem: { path, line: (error.linePos?.[0].line ?? 0) + 1, message: error.message } }
  }
  const fields = schema.safeParse(file.data.matter)
  if (fields.success) return { value: { ...fields.data, body: String(file).trim() } }
  const key = String(fields.error.issues[0]?.path[0])
  const line = source.split('\n').findIndex((text) => text.startsWith(`${key}:`)) + 1
  return { problem: { path, line: line || 1, message: describeIssues(fields.error) } }
}
