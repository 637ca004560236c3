import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { expect, test } from '@playwright/test'
import { Webhook } from 'standardwebhooks'
import { press } from './page'
import { startSeeded } from './seeded-instance'

let board: Awaited<ReturnType<typeof startSeeded>>
test.beforeAll(async () => {
  board = await startSeeded({ cards: 3 })
})
test.afterAll(() => board.stop())

const CSV = `Summary;Issue key;Status;Description
Refund lost parcels;SHOP-1;To Do;Pay back in full, once the carrier confirms it.
Gift cards;SHOP-2;Done;Sell them.
;SHOP-3;To Do;Nobody named this one.`

test('a webhook that an admin adds hears of the drafts that a file adds', async ({ browser }) => {
  const received = []
  const receiver = createServer(async (request, response) => {
    received.push([await text(request), request.headers])
    response.end()
  })
  await once(receiver.listen(0, '127.0.0.1').unref(), 'listening')
  const page = await board.signIn(browser)

  await page.goto('/p/shop/settings/notifications', { waitUntil: 'load' })
  await expect(async () => {
    await page.getByLabel('Kind').selectOption('webhook')
    await expect(page.getByLabel('Events')).toBeVisible({ timeout: 500 })
  }).toPass()
  await page.getByLabel('Name', { exact: true }).fill('Ours')
  await page.getByLabel('Address').fill(`http://127.0.0.1:${receiver.address().port}`)
  await press(page, 'Add channel')
  const webhook = new Webhook(await page.getByLabel('Signing secret').inputValue())
  await press(page, 'Send a test')
  await expect(page.getByText('The test was accepted.')).toBeVisible()
  await expect(page.getByText('test.sent')).toBeVisible()

  await page.getByRole('link', { name: 'Import', exact: true }).click()
  const file = { name: 'jira.csv', mimeType: 'text/csv', buffer: Buffer.from(CSV) }
  await page.getByLabel('File', { exact: true }).setInputFiles(file)
  await expect(page.getByText('It has no title.')).toBeVisible()
  await press(page, 'Import 1 draft')
  await expect(page.getByText('Added 1 draft')).toBeVisible()

  await expect
    .poll(() => received.map(([body, headers]) => webhook.verify(body, headers).type))
    .toEqual(['test.sent', 'requirement.filed'])
})

test('the official MCP client reads the board over HTTP', async () => {
  const client = new Client({ name: 'test', version: '1' })
  const requestInit = { headers: { authorization: `Bearer ${board.token}` } }
  const url = new URL('/api/mcp', board.url)
  await client.connect(new StreamableHTTPClientTransport(url, { requestInit }))
  const { content } = await client.callTool({ name: 'list_projects', arguments: {} })
  expect(JSON.parse(content[0].text).items).toMatchObject([{ slug: 'shop' }])
  await client.close()
})
