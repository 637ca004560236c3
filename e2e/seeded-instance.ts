import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import type { Browser } from '@playwright/test'
import { PrismaPg } from '@prisma/adapter-pg'
import pg from 'pg'
import { PrismaClient } from '@/lib/db/generated/client'
import { clusterUrl } from '@/lib/instance/postgres/cluster'
import { shortPath } from '@/lib/instance/short-path'
import { startInstance } from '@/testing/instance'
import { createRepository } from '@/testing/repository'
import { seedBoard } from '@/testing/seed'

/** A running board with one admin, and the project `shop` with a history. */
export async function startSeeded(seed = { cards: 300 }, options = {}) {
  const instance = await startInstance(options)
  const account = { name: 'Ada', email: 'ada@example.com', password: randomUUID() }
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

  async function connect(slug: string) {
    const { path: repository } = createRepository({ 'a.txt': 'one\n' }, { bare: true })
    await post('/projects', { slug, name: `${slug}-api`, repository, checks: [] })
    return db.project.findUniqueOrThrow({ where: { slug } })
  }

  async function signIn(browser: Browser, { baseURL = instance.url, ...settings } = {}) {
    const page = await (await browser.newContext({ baseURL, ...settings })).newPage()
    await page.goto('/sign-in')
    await page.getByLabel('Email').fill(account.email)
    await page.getByLabel('Password').fill(account.password)
    const answered = page.waitForResponse((response) => response.request().method() === 'POST')
    await page.getByRole('button', { name: 'Sign in' }).click()
    await answered
    await page.goto('/p/shop')
    await page.getByText('Live', { exact: true }).waitFor()
    return page
  }

  async function stop() {
    await db.$disconnect()
    await instance.stop()
  }

  const connectionString = clusterUrl(shortPath(join(instance.data, 'postgres')))
  const pool = new pg.Pool({ connectionString })
  const db = new PrismaClient({ adapter: new PrismaPg(pool, { disposeExternalPool: true }) })
  token = (await post('/setup', { ...account, setupToken: instance.setupToken })).token
  await seedBoard({ ...seed, projectId: (await connect('shop')).id, pool })
  const draft = (title: string, slug = 'shop') =>
    post(`/projects/${slug}/requirements`, { title, draft: true })
  return { ...instance, db, token, post, connect, draft, signIn, stop }
}
