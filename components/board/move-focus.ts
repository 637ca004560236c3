import type { KeyboardEvent } from 'react'

const STEPS: Record<string, [across: number, down: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
}

/** The arrow keys lead from a tile to its neighbours, past empty columns. */
export function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const step = STEPS[event.key]
  if (!step || event.altKey || event.metaKey || event.ctrlKey || event.shiftKey) return
  const columns = [...event.currentTarget.querySelectorAll('section')]
    .map((column) => [...column.querySelectorAll<HTMLElement>('[data-entry]')])
    .filter((links) => links.length > 0)
  const isFocused = (link: HTMLElement): boolean => link === event.target
  const across = columns.findIndex((links) => links.some(isFocused))
  const down = columns[across]?.findIndex(isFocused)
  const links = columns[across + step[0]]
  if (down === undefined || !links) return
  event.preventDefault()
  links[Math.min(down + step[1], links.length - 1)]?.focus()
}
