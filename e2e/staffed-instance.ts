import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { AxeBuilder } from '@axe-core/playwright'
import { type Browser, expect, type Page } from '@playwright/test'
import { PrismaPg } from '@prisma/adapter-pg'
import { type Answer, startStandIn } from '@/agents/stand-in/server'
import { type Turn, turnOf } from '@/agents/stand-in/turn'
import { PrismaClient } from '@/lib/db/generated/client'
import { clusterUrl } from '@/lib/instance/postgres/cluster'
import { shortPath } from '@/lib/instance/short-path'
import { startInstance } from '@/testing/instance'
import { createRepository, type Files } from '@/testing/repository'
import type { Play } from '@/testing/script'

export const PHONE = { width: 390, height: 844 }
export const DESK = { width: 1440, height: 860 }

/** Holds the model's answer back until the test has seen what comes before it. */
export function gate(answer: Answer) {
  let open = () => {}
  const opened = new Promise<void>((resolve) => {
    open = resolve
  })
  return { open: () => open(), play: () => opened.then(() => answer) }
}

export const press = (page: Pick<Page, 'getByRole'>, name: string | RegExp) =>
  page.getByRole('button', { name, exact: true }).click()

/** Nothing is wider than the window, and axe finds no fault. */
export async function expectUsable(page: Page) {
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0)
  const tags = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa']
  const { violations } = await new AxeBuilder({ page }).withTags(tags).analyze()
  expect
    .soft(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)))
    .toEqual([])
}

/** A running board with a scripted model, and a project on which Ada and Ben sign and Cy files. */
export async function startStaffed(files: Files, checks: object[] = []) {
  /** By what the role submits. A test changes them as it goes. */
  const roles: Record<string, Play> = {}
  const turns: Turn[] = []
  const model = await startStandIn((request) => {
    const turn = turnOf(request)
    turns.push(turn)
    return roles[turn.submits]?.(turn) ?? { text: `No script submits ${turn.submits}.` }
  })
  const env = {
    COUNTERSIGN_MODEL_URL: model.url,
    COUNTERSIGN_MODEL_KEY: 'stand-in',
    COUNTERSIGN_DRAIN_SECONDS: '0',
  }
  const instance = await startInstance({ env })
  const repository = createRepository(files, { bare: true })
  const connectionString = clusterUrl(shortPath(join(instance.data, 'postgres')))
  const db = new PrismaClient({ adapter: new PrismaPg({ connectionString }) })
  const password = randomUUID()
  const accountOf = (name: string) => ({
    name,
    email: `${name.toLowerCase()}@example.com`,
    password,
  })
  const faults: string[] = []
  let token = ''

  async function post(path: string, body: object) {
    const response = await fetch(`${instance.url}/api/v1${path}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
      body: JSON.stringify(body),
    })
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`)
    return response.json()
  }

  async function signIn(browser: Browser, name: string, settings = {}) {
    const context = await browser.newContext({ baseURL: instance.url, viewport: DESK, ...settings })
    const page = await context.newPage()
    page.setDefaultTimeout(30_000)
    page.on('pageerror', ({ message }) => faults.push(`${page.url()}: ${message}`))
    await page.goto('/sign-in')
    await page.getByLabel('Email').fill(accountOf(name).email)
    await page.getByLabel('Password').fill(password)
    await press(page, 'Sign in')
    await page.waitForURL('/p/shop')
    return page
  }

  /** Waits for the open decision, and gives Ada's verdict on it. */
  async function decide(kind: string, subject: string, verdict: object = {}) {
    const where = { kind, subject, state: 'open' }
    await expect.poll(() => db.decision.count({ where }), { intervals: [100] }).toBe(1)
    const { id, digest } = await db.decision.findFirstOrThrow({ where })
    await post(`/projects/shop/decisions/${id}`, { verdict: 'approve', digest, ...verdict })
  }

  async function stop() {
    await db.$disconnect()
    await instance.stop()
    model.close()
    expect([...faults, ...model.refused]).toEqual([])
  }

  token = (await post('/setup', { ...accountOf('Ada'), setupToken: instance.setupToken })).token
  await post('/projects', { slug: 'shop', name: 'shop-api', repository: repository.path, checks })
  for (const [name, role] of Object.entries({ Ben: 'approver', Cy: 'member' })) {
    const invitation = await post('/projects/shop/invitations', { role })
    await post('/sign-up', { ...accountOf(name), token: invitation.token })
  }
  return { ...instance, db, repository, roles, turns, post, signIn, decide, stop }
}
