export type WithQuery = { searchParams: Promise<Record<string, string | string[] | undefined>> }

export async function queryValue({ searchParams }: WithQuery, name: string): Promise<string> {
  return [(await searchParams)[name]].flat()[0]?.trim() ?? ''
}

/** Where to go after signing in: a page of the board, and never another site. */
export function returnPath(next: string): string {
  const url = URL.parse(next, 'http://board')
  if (url?.origin !== 'http://board' || url.pathname.startsWith('//')) return '/'
  return url.pathname + url.search
}
