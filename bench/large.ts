import type { Browser, Locator } from '@playwright/test'
import { insert } from '@/testing/seed'
import type { Board } from './board'
import { open, signIn } from './browser'
import { note, repeat, time } from './figures'

const STEPS = 5_000
const LONG_COMMAND = 'npm test -- --verbose'

export async function measureLarge(board: Board, browser: Browser): Promise<void> {
  await enlarge(board)
  const session = await signIn(board, browser)
  const visit = (key: string, card: string) =>
    open(browser, { url: `${board.url()}/p/shop/${key}`, card, session })

  await measure('diff', async () => {
    const { page, ms } = await visit('T-2', '[aria-label="Changed lines"] [data-index="20"]')
    return { ms, list: page.getByRole('region', { name: 'Changed lines' }) }
  })
  async function openRun() {
    const { page } = await visit('T-1', 'main h1')
    await page.waitForLoadState('networkidle')
    const list = page.getByRole('region', { name: /^Steps of/ })
    return { list, ms: await unfold(page.getByRole('button', { name: /^Coder/ }), list) }
  }
  await measure('run', openRun)
  await measure('log', async () => {
    const steps = (await openRun()).list
    const list = steps.getByRole('region', { name: 'Output' })
    return { list, ms: await unfold(steps.getByText(LONG_COMMAND), list) }
  })
}

function unfold(button: Locator, list: Locator): Promise<number> {
  return time(async () => {
    await button.dispatchEvent('click')
    await list.locator('[data-index]').first().waitFor()
  })
}

async function measure(name: string, show: () => Promise<{ ms: number; list: Locator }>) {
  const samples = await repeat({ times: 3, warmUp: 0 }, async () => {
    const { ms, list } = await show()
    const frames = await list.evaluate(scroll)
    await list.page().close()
    return { ms, frames }
  })
  note(
    `open ${name}`,
    samples.map(({ ms }) => ms),
  )
  note(
    `scroll ${name}`,
    samples.flatMap(({ frames }) => frames),
  )
}

/** Runs in the page: scrolls from the middle as a fast wheel does, and gives each frame's time. */
async function scroll(list: Element): Promise<number[]> {
  const frame = () => new Promise<number>(requestAnimationFrame)
  list.scrollTop = list.scrollHeight / 2
  const frames: number[] = []
  for (let last = await frame(); frames.length < 40; ) {
    list.scrollTop += 100
    const now = await frame()
    frames.push(now - last)
    last = now
  }
  return frames
}

/** Gives T-1 a long run that starts with a long log, and T-2 a large diff. */
async function enlarge({ pool, repository }: Board): Promise<void> {
  const { rows } = await pool.query(
    `UPDATE "Run" SET "stepCount" = $1 WHERE subject = 'T-1' AND stage = 'code'
       AND "projectId" = (SELECT id FROM "Project" WHERE slug = 'shop') RETURNING id, "projectId"`,
    [STEPS],
  )
  const [{ id: runId, projectId }] = rows
  const log = Array.from({ length: 100_000 }, (_, line) => `ok ${line} - refunds once\n`).join('')
  const steps = Array.from({ length: STEPS }, (_, index) => ({
    runId,
    index,
    kind: 'tool',
    tool: 'run_command',
    ...(index ? { text: `npm test -- ${index}`, body: 'ok' } : { text: LONG_COMMAND, body: log }),
  }))
  await insert(pool, 'Step', steps)
  const lines = Array.from({ length: 10_000 }, (_, line) => `export const n${line} = ${line}\n`)
  const [base, commit] = [repository.head(), repository.commit({ 'large.ts': lines.join('') })]
  const files = [{ path: 'large.ts', status: 'added', added: 10_000, removed: 0, binary: false }]
  await pool.query(
    `UPDATE "Change" SET base = $2, commit = $3, files = $4
     WHERE "cardId" = (SELECT id FROM "Card" WHERE "projectId" = $1 AND key = 'T-2')`,
    [projectId, base, commit, JSON.stringify(files)],
  )
}
