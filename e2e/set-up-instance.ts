import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { type Browser, type BrowserContext, type Cookie, expect } from '@playwright/test'
import { PrismaPg } from '@prisma/adapter-pg'
import pg from 'pg'
import { PrismaClient } from '@/lib/db/generated/client'
import { clusterUrl } from '@/lib/instance/postgres/cluster'
import { shortPath } from '@/lib/instance/short-path'
import { type Options, startInstance } from '@/testing/instance'
import { DESK, enter } from './page'

/** A running board with one admin, Ada, and ways into its REST API, its database and its pages. */
export async function startSetUp(options: Options = {}) {
  const instance = await startInstance(options)
  const connectionString = clusterUrl(shortPath(join(instance.data, 'postgres')))
  const pool = new pg.Pool({ connectionString })
  const db = new PrismaClient({ adapter: new PrismaPg(pool, { disposeExternalPool: true }) })
  const password = randomUUID()
  const accountOf = (name: string) => ({
    name,
    email: `${name.toLowerCase()}@example.com`,
    password,
  })
  const sessions = new Map<string, Cookie[]>()
  const contexts: BrowserContext[] = []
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

  /** A page of this person's own. Each fills in the form once for each address of the board. */
  async function signIn(
    browser: Browser,
    name = 'Ada',
    { baseURL = instance.url, ...settings } = {},
  ) {
    const context = await browser.newContext({ baseURL, viewport: DESK, ...settings })
    contexts.push(context)
    const page = await context.newPage()
    page.setDefaultTimeout(30_000)
    page.on('pageerror', ({ message }) => faults.push(`${page.url()}: ${message}`))
    const session = sessions.get(name + baseURL)
    if (session) await context.addCookies(session)
    else {
      // It leads on to an address that costs nothing to draw.
      await page.goto('/sign-in?next=/api/health')
      await enter(page, accountOf(name))
      await page.waitForURL('/api/health')
      sessions.set(name + baseURL, await context.cookies())
    }
    return page
  }

  async function stop() {
    for (const context of contexts) await context.close()
    await db.$disconnect()
    await instance.stop()
    expect(faults).toEqual([])
  }

  token = (await post('/setup', { ...accountOf('Ada'), setupToken: instance.setupToken })).token
  return { ...instance, db, pool, token, accountOf, post, signIn, stop }
}
