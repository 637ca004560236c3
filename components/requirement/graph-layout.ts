type Linked = { key: string; dependsOn: string[] }

export type Place = { key: string; column: number; row: number }

/** Each card stands right of all that it needs. Cards of other requirements start a chain. */
export function layOut(cards: Linked[]): Place[] {
  const needs = new Map(cards.map(({ key, dependsOn }) => [key, dependsOn]))
  const places = new Map<string, Place>()
  const heights: number[] = []

  function place(key: string): Place {
    const known = places.get(key)
    if (known) return known
    const own = { key, column: 0, row: 0 }
    places.set(key, own)
    const needed = (needs.get(key) ?? []).map(place)
    own.column = Math.max(-1, ...needed.map(({ column }) => column)) + 1
    own.row = heights[own.column] ?? 0
    heights[own.column] = own.row + 1
    return own
  }

  for (const { key } of cards) place(key)
  return [...places.values()]
}
