import { createWriteStream, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { execa } from 'execa'
import { COMMAND, environmentWith } from '@/testing/instance'
import { createRepository } from '@/testing/repository'
import { type Board, SHOP } from './board'
import { attempt, note, repeat, time } from './figures'

export async function measureCommands(board: Board): Promise<void> {
  const { cards, folder } = board
  const env = environmentWith({ COUNTERSIGN_URL: board.url(), COUNTERSIGN_TOKEN: board.token })
  function measure(name: string, flags: string[], { times = 3, cwd = folder } = {}) {
    const run = () => execa(process.execPath, [COMMAND, ...flags], { cwd, env, extendEnv: false })
    return attempt(name, async () =>
      note(`countersign ${name}`, await repeat({ times, warmUp: 0 }, () => time(run)), cards),
    )
  }
  await measure('status', ['status'])
  await measure('inbox', ['inbox'])
  await measure('show', ['show', 'T-1'])
  await measure('file', ['file', '--draft', 'Refund lost parcels'])
  await measure('check, a file for ten cards', ['check', 'HEAD~..HEAD'], {
    cwd: changed(cards / 10),
  })
  await measure('backup', ['backup', '--data', board.data], { times: 1 })

  const { publicKey } = await board.call<{ publicKey: string }>('GET', '/public-key')
  writeFileSync(join(folder, 'key.pem'), publicKey)
  const exporting = await time(async () => {
    const lines = await board.send(`/api/v1${SHOP}/events?format=jsonl`)
    await pipeline(lines, createWriteStream(join(folder, 'log.jsonl')))
  })
  note('REST: export the audit log', [exporting], cards)
  await measure('verify --log', ['verify', '--key', 'key.pem', '--log', 'log.jsonl'], { times: 1 })
}

/** A repository whose last commit adds this many files. */
function changed(length: number): string {
  const repository = createRepository({ 'a.txt': 'one\n' })
  const fileOf = (_: unknown, at: number) => [`src/${at}.ts`, `export const n = ${at}\n`.repeat(50)]
  repository.commit(Object.fromEntries(Array.from({ length }, fileOf)))
  return repository.path
}
