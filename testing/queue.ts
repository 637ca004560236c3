import { db } from '@/lib/db/client'
import { wakeQueue } from '@/lib/merges/wake-queue'
import { asBoard } from '@/lib/projects/transaction'
import type { Board, Play } from './board'
import { createBoard, writes } from './board'

type Files = Record<string, string>
type Extras = Parameters<Board['addCard']>[1]

/** A board whose coder writes, for each card, the files that `code` was given for it. */
export async function createQueue(options: Parameters<typeof createBoard>[0] = {}) {
  const work = new Map<string, Files>()
  const change: Play = (turn) => writes(work.get(turn.brief.match(/T-\d+/)?.[0] ?? '') ?? {})(turn)
  const board = await createBoard({ ...options, roles: { change, ...options.roles } })

  return {
    ...board,
    /** Change a card's files here to script its next round. */
    work,

    /** Takes a card through code and review, up to its signature. */
    async code(files: Files, extras?: Extras) {
      const { lastCard } = await db.project.findUniqueOrThrow({ where: { id: board.id } })
      const key = `T-${lastCard + 1}`
      work.set(key, files)
      const granted = Object.keys(files).map((path) => ({ path, grant: 'modify' as const }))
      const card = await board.addCard(
        { title: `Write ${Object.keys(files)}`, files: granted },
        extras,
      )
      await board.decision('merge', key)
      return card
    },

    /** Signs the cards so that the queue first sees them all at once. */
    async signAll(...keys: string[]) {
      await db.project.update({ where: { id: board.id }, data: { paused: true } })
      for (const key of keys) await board.decide('merge', key)
      await asBoard(board.id, async (tx) => {
        await tx.db.project.update({ where: { id: board.id }, data: { paused: false } })
        wakeQueue(tx)
      })
    },

    merged: (key: string) => board.until(key, { state: 'merged' }),

    /** The keys that the branch's commits name, oldest first. */
    landed: (branch = 'main') =>
      board.repository
        .git('log', '--reverse', '--format=%B', branch)
        .match(/(?<=^Countersign-Card: ).+/gm) ?? [],
  }
}
