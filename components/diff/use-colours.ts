import { useEffect, useState } from 'react'
import type { Block, Drawn } from './blocks'
import type { Coloured, Token } from './colours.worker'

/** Lines that only fly past are never coloured. */
const LINGER_MS = 60

const asked = new WeakMap<Block, Promise<Token[][]>>()
const known = new WeakMap<Block, Token[][]>()
const waiting = new Map<number, (lines: Token[][]) => void>()
let worker: Worker | undefined
let lastId = 0

function startWorker(): Worker {
  const started = new Worker(new URL('./colours.worker.ts', import.meta.url))
  started.onmessage = ({ data: { id, lines } }: MessageEvent<Coloured>) => {
    waiting.get(id)?.(lines)
    waiting.delete(id)
  }
  return started
}

function coloursOf(block: Block): Promise<Token[][]> {
  const colours =
    asked.get(block) ??
    new Promise<Token[][]>((resolve) => {
      worker ??= startWorker()
      waiting.set(++lastId, resolve)
      worker.postMessage({ ...block, id: lastId })
    })
  asked.set(block, colours)
  return colours
}

/** A line's tokens, once a worker has made them. Until then it is drawn plain. */
export function useColours({ block, at, text }: Drawn): Token[] | undefined {
  const [, setColoured] = useState<Block>()
  const tokens = known.get(block)?.[at]
  const isWanted = !known.has(block)
  useEffect(() => {
    if (!isWanted) return
    const timer = setTimeout(async () => {
      known.set(block, await coloursOf(block))
      setColoured(block)
    }, LINGER_MS)
    return () => clearTimeout(timer)
  }, [block, isWanted])
  // What is signed is the text, so tokens that don't add up to it are not drawn.
  return tokens?.map((token) => token.text).join('') === text ? tokens : undefined
}
