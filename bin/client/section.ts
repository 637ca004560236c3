import { stringify } from 'yaml'

/** All of the data under a heading, less what is empty. So no field is ever signed unseen. */
export function section(heading: string, data: unknown): string[] {
  if (isEmpty(data)) return []
  const filled = (_: unknown, value: unknown): unknown => (isEmpty(value) ? undefined : value)
  const text = typeof data === 'string' ? data : stringify(data, filled, { lineWidth: 0 })
  return ['', heading, text.trimEnd().replace(/^(?=.)/gm, '  ')]
}

function isEmpty(value: unknown): boolean {
  return value == null || value === '' || (Array.isArray(value) && value.length === 0)
}
