import { z } from 'zod'

export type Input = Record<string, unknown>

/** `code` is a Failure's, `redirect` or `ok`. `text` is all that the caller was told. */
export type Answer = { code: string; text: string }

export type Entry = {
  name: string
  schema: z.ZodType
  call(headers: Record<string, string>, input: Input): Promise<Answer>
}

/** What stands in for the parts of Next that need a running server. */
export type Next = {
  enter(headers: Headers): void
  schemaOf(action: unknown): z.ZodType
  /** Of every page's address. */
  query: Input
}

export function pathOf(file: string): string {
  return file.replace(/^app|\/\(\w[\w-]*\)|\/(page|route)\.\w+$/g, '') || '/'
}

export function shapeOf(path: string): z.ZodType {
  const names = [...path.matchAll(/\[\W*(\w+)\]/g)].map(([, name]) => name)
  return z.object(Object.fromEntries(names.map((name) => [name, z.coerce.string()])))
}

export function turnedAway(error: unknown): Answer {
  const { digest: text = '' } = z.object({ digest: z.string() }).safeParse(error).data ?? {}
  if (text.endsWith(';404')) return { code: 'not_found', text }
  if (!text.startsWith('NEXT_REDIRECT')) return { code: 'internal', text: String(error) }
  return { code: text.includes(';/sign-in') ? 'signed_out' : 'redirect', text }
}

/** An action or a route that has done its work may send the browser on. */
export function redirected(error: unknown): Answer {
  const answer = turnedAway(error)
  return answer.text.startsWith('NEXT_REDIRECT') ? { ...answer, code: 'ok' } : answer
}
