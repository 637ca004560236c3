import { AxeBuilder } from '@axe-core/playwright'
import { expect, test } from '@playwright/test'
import { startStandIn } from '@/agents/stand-in/server'
import { turnOf } from '@/agents/stand-in/turn'
import { runCountersign } from '@/testing/instance'
import {
  FIX,
  forgetfulCoder,
  groupsAll,
  MISTAKE,
  pageOf,
  RULE,
  reviewerSaying,
} from '@/testing/learning'
import { createRepository } from '@/testing/repository'
import { startSeeded } from './seeded-instance'

const TITLES = {
  'src/cart.js': 'The total is a float',
  'src/fee.js': '金额丢失精度',
  'src/tax.js': 'parseFloat on a price',
}

const FILES = {
  'src/legacy.js': `// From the first till\n${MISTAKE}`,
  'src/refund.js': 'export const DAYS = 30\n',
  '.countersign/knowledge/business/tips.md': pageOf(
    { title: 'Tips', keywords: ['小费'] },
    'Staff share them.',
  ),
}

const REFUNDS = {
  page: 'business/退款 rules.md',
  title: 'Refunds',
  domain: 'payments',
  keywords: ['refund'],
  text: 'A sale can be refunded for 30 days.',
  reason: 'Traced.',
  sources: ['src/refund.js:1'],
}

const submit = (what, input) => ({ calls: [{ name: `submit_${what}`, input }] })
const criteria = [{ text: 'It has a total', source: 'user' }]
const cardOn = (path) => ({
  title: `Add ${path}`,
  goal: 'It has a total.',
  criteria: ['It has a total'],
  files: [{ path, grant: 'create' }],
  depends_on: [],
})

const ROLES = {
  spec: () => submit('spec', { summary: 'Totals.', complexity: 'S', criteria }),
  plan: ({ brief }) => {
    const paths = brief.includes('Tips too') ? ['src/tip.js'] : Object.keys(TITLES)
    return submit('plan', { design: 'One file for each total.', cards: paths.map(cardOn) })
  },
  change: forgetfulCoder,
  review: reviewerSaying((file) => TITLES[file]),
  lessons: () => submit('lessons', { lessons: [] }),
  patterns: groupsAll,
  rule: () => submit('rule', RULE),
  pages: ({ brief }) =>
    submit(
      'pages',
      brief.includes('a refund') ? { pages: [REFUNDS] } : { pages: [], note: 'No such thing.' },
    ),
}

let model
let board
let repository
let page

test.describe.configure({ mode: 'default', timeout: 240_000 })

test.beforeAll(async ({ browser }) => {
  model = await startStandIn((request) => ROLES[turnOf(request).submits](turnOf(request)))
  const env = { COUNTERSIGN_MODEL_URL: model.url, COUNTERSIGN_MODEL_KEY: 'stand-in' }
  board = await startSeeded({ cards: 0 }, { env })
  repository = createRepository(FILES, { bare: true })
  await board.post('/projects', {
    slug: 'till',
    name: 'till',
    repository: repository.path,
    checks: [],
  })
  page = await board.signIn(browser)
})

test.afterAll(async () => {
  await board.stop()
  model.close()
  expect(model.refused).toEqual([])
})

const press = (name) => page.getByRole('button', { name, exact: true }).click()
const patiently = expect.configure({ timeout: 90_000 })

async function sign(where) {
  const open = { where: { ...where, state: 'open' } }
  await patiently.poll(() => board.db.decision.count(open)).toBeGreaterThan(0)
  const { id, digest } = await board.db.decision.findFirstOrThrow(open)
  await board.post(`/projects/till/decisions/${id}`, { verdict: 'approve', digest })
}

async function expectAccessible() {
  const { violations } = await new AxeBuilder({ page }).withTags(['wcag2a', 'wcag2aa']).analyze()
  expect.soft(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([])
}

test('three findings become a tested rule, and once it is signed a fourth card is refused at the write', async () => {
  await board.post('/projects/till/requirements', { title: 'Totals', body: 'Everywhere.' })
  await sign({ kind: 'plan', subject: 'R-1' })
  for (const subject of ['T-1', 'T-2', 'T-3']) await sign({ kind: 'merge', subject })

  await page.goto('/p/till/rules/patterns')
  const pattern = page.getByRole('region', { name: 'Money is parsed as a float' })
  await patiently(pattern).toContainText('Rule proposed')
  await expect(pattern).toContainText('count 3')
  await expect(pattern.getByText('flags the mistake')).toHaveCount(3)
  await expect(pattern.getByText('passes the fix')).toHaveCount(3)
  await expect(pattern).toContainText('src/legacy.js:2')
  await expectAccessible()

  await pattern.getByRole('link', { name: 'T-4' }).click()
  await expect(page.getByText('src/legacy.js:2').first()).toBeVisible()
  await expect(page.getByText('parseFloat($$$)')).toBeVisible()
  await expectAccessible()
  await press('Sign and merge')
  await patiently
    .poll(() => board.db.card.count({ where: { kind: 'rule', state: 'merged' } }))
    .toBe(1)
  await page.goto('/p/till/rules/patterns')
  await expect(pattern).toContainText('Rule in force')

  await board.post('/projects/till/requirements', { title: 'Tips too', body: 'With a total.' })
  await sign({ kind: 'plan', subject: 'R-2' })
  await sign({ kind: 'merge', subject: 'T-5' })
  await page.goto('/p/till/T-5')
  await page.getByRole('button', { name: /^Coder.*1 refus/ }).click()
  await page
    .getByRole('button', { name: /write src\/tip\.js/ })
    .first()
    .click()
  await expect(page.getByText(/Rule "money-in-cents".*A float loses cents/)).toBeVisible()
  await expect(page.getByText(FIX.trim())).toBeVisible()
  await expectAccessible()
  const rounds = await board.db.round.findMany({ where: { change: { card: { key: 'T-5' } } } })
  expect(rounds).toMatchObject([{ passed: true }])
})

test('an agent traces a flow, its page goes stale with the code, and a person mends it', async () => {
  await page.goto('/p/till/knowledge')
  await press('Trace a flow')
  await page.getByLabel('Business flow').fill('a refund')
  await press('Start')
  await patiently(page.getByRole('region', { name: 'Changed, and not yet landed' })).toContainText(
    REFUNDS.page,
  )
  await sign({ kind: 'merge', card: { kind: 'knowledge' } })
  const business = page.getByRole('region', { name: 'Business' })
  await patiently(business).toContainText('Refunds')

  repository.commit({ 'src/refund.js': 'export const DAYS = 14\n' })
  await expect(async () => {
    await page.reload()
    await expect(business).toContainText('stale', { timeout: 1_000 })
  }).toPass({ timeout: 40_000 })
  await expectAccessible()
  await page.getByRole('searchbox').fill('小费')
  await press('Search')
  await expect(page.getByRole('region', { name: 'Pages found' }).getByRole('link')).toHaveText([
    'Tips',
  ])
  await page.goBack()

  await business.getByRole('link', { name: 'Refunds' }).click()
  await expect(page.getByText('1 source has changed')).toBeVisible()
  await expectAccessible()
  await press('Edit')
  const source = page.getByLabel('Markdown')
  await source.fill((await source.inputValue()).replace('30 days', '14 days'))
  await page.getByLabel('I have checked').check()
  await expectAccessible()
  await press('Save')
  await expect(page.getByText('It waits in')).toBeVisible()
  await expect(page.getByText('1 source has changed')).toBeHidden()

  await page.goto('/p/till/knowledge')
  await press('File a lesson')
  await page.getByLabel('What was learned').fill('They are paid out on Fridays.')
  await page.getByLabel('Why it is worth keeping').fill('Payroll asked twice.')
  await page.getByLabel('Page', { exact: true }).fill('business/tips.md')
  await press('File it')
  await expect(
    page.getByRole('region', { name: 'Changed, and not yet landed' }).getByRole('listitem'),
  ).toHaveCount(2)
  await page.setViewportSize({ width: 390, height: 844 })
  await expectAccessible()
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390)
})

test('the command line waits for the agent, and says what it wrote or why it wrote nothing', async () => {
  const env = {
    COUNTERSIGN_URL: board.url,
    COUNTERSIGN_TOKEN: board.token,
    COUNTERSIGN_PROJECT: 'till',
  }

  const traced = await runCountersign(['trace', 'a', 'refund', '--json'], env)
  const mapped = await runCountersign(['map', 'GET', '/nothing'], env)

  expect(JSON.parse(traced.stdout).pages).toEqual([REFUNDS.page])
  expect(mapped).toMatchObject({ exitCode: 1, stderr: 'Nothing was written. No such thing.' })
})
