import { execFileSync } from 'node:child_process'
import { mkdtempSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Board, bare } from './board'
import { deliver, timesOf } from './deliver'
import { note, repeat, time } from './figures'
import type { Call } from './model'

/** Only writes 15,000 files of 10 kB, so any real install of as much takes longer. */
const INSTALL = `
const { mkdirSync, writeFileSync } = require('node:fs')
for (let file = 0; file < 15_000; file++) {
  const folder = 'node_modules/package' + Math.floor(file / 20)
  mkdirSync(folder, { recursive: true })
  writeFileSync(folder + '/' + file + '.js', String(file).padEnd(10_000, '/'))
}`

const command = (command: string): Call => ({ name: 'run_command', input: { command } })

export async function measureWorktrees(board: Board): Promise<void> {
  await measureCommand(board)
  await measureSetup(board)
}

async function measureCommand(board: Board): Promise<void> {
  const files = Array.from({ length: 20_000 }, (_, at) => [`src/${at % 1_000}/${at}.ts`, `${at}\n`])
  const home = await board.connect('many-files', bare(Object.fromEntries(files)), { checks: [] })
  const calls = Array.from({ length: 21 }, (_, turn) => command(`echo ${turn}`))
  const delivered = await deliver(board, home, { file: 'page.txt', coder: [calls] })
  const [first = 0, ...later] = timesOf(delivered, ['run_command'])
  const alone = await repeat({ times: 5 }, () => time(() => execFileSync('sh', ['-c', 'echo 0'])))
  note('the first command in 20,000 files', [first])
  note(
    'command',
    later.map((ms) => ms - Math.min(...alone)),
  )
}

async function measureSetup(board: Board): Promise<void> {
  const setup = 'node install.cjs'
  const home = await board.connect('deps', bare({ 'install.cjs': INSTALL }), { setup, checks: [] })
  const coder = [[command('test -f node_modules/package0/0.js')]]
  const ready = await repeat({ times: 3 }, async (turn) =>
    timesOf(await deliver(board, home, { file: `page${turn}.txt`, coder }), ['run_command']),
  )
  const alone = await repeat({ times: 3, warmUp: 0 }, () => {
    const cwd = mkdtempSync(join(board.folder, 'setup-'))
    writeFileSync(join(cwd, 'install.cjs'), INSTALL)
    return time(() => execFileSync('sh', ['-c', setup], { cwd }))
  })
  note('worktree', ready.flat())
  note('the setup', alone)
}
