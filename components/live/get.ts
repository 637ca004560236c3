/** What a value becomes on its way through JSON. */
export type Json<T> = T extends Date
  ? string
  : T extends object
    ? { [Key in keyof T]: Json<T[Key]> }
    : T

export type Query = Record<string, string | number | null | undefined>

/** The board itself has answered, and said why not. */
export class Refused extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message)
  }
}

export function withQuery(path: string, query: Query): string {
  const search = new URLSearchParams()
  for (const [name, value] of Object.entries(query)) {
    if (value || value === 0) search.set(name, String(value))
  }
  return search.size ? `${path}?${search}` : path
}

/** Reads a REST path below `/api/v1`. `T` is what its use case returns. */
export async function get<T>(
  path: string,
  query: Query = {},
  signal?: AbortSignal,
): Promise<Json<T>> {
  const response = await fetch(withQuery(`/api/v1${path}`, query), { signal })
  if (response.ok) return response.json()
  const body = await response.json().catch(() => null)
  if (body?.error?.message) throw new Refused(response.status, body.error.message)
  throw new Error(`HTTP ${response.status}`)
}
