import { startQueueInstance } from '@/testing/queue-instance'

export type QueueFigures = { queueMs: number; oneByOneMs: number; ratio: number }

type Board = Awaited<ReturnType<typeof startQueueInstance>>

const CARDS_IN_A_PLAN = 5

/** Times independent cards from the first signature to the last merge, in the queue and one by one. */
export async function measureQueue({ cards = 20, checkSeconds = 5 } = {}): Promise<QueueFigures> {
  const board = await startQueueInstance()
  try {
    const queueMs = await timeLanding(board, 'queue', cards, checkSeconds)
    const oneByOneMs = await timeLanding(board, 'one-by-one', cards, checkSeconds)
    return { queueMs, oneByOneMs, ratio: oneByOneMs / queueMs }
  } finally {
    await board.stop()
  }
}

async function timeLanding(
  board: Board,
  way: 'queue' | 'one-by-one',
  cards: number,
  checkSeconds: number,
): Promise<number> {
  const { home, prepare, sign, merged } = await board.connect(way)
  const files = Array.from({ length: cards }, (_, index) => `page${index}.txt`)
  let merges: Awaited<ReturnType<typeof prepare>> = []
  while (files.length) {
    const planned = files.splice(0, CARDS_IN_A_PLAN)
    merges = await prepare(planned, merges.length + planned.length)
  }
  // Added only now, so that no card brings a result that the queue could reuse.
  const checks = [{ name: 'test', command: `sleep ${checkSeconds}` }]
  await board.call('PATCH', home, { settings: { checks } })

  const started = performance.now()
  for (const [index, merge] of merges.entries()) {
    await sign(merge)
    if (way === 'one-by-one') await merged(index + 1)
  }
  await merged(cards)
  return performance.now() - started
}
