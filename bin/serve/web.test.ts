import { randomUUID } from 'node:crypto'
import { Client } from 'undici'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { ENDPOINTS } from '@/app/api/v1/table'
import { startInstance } from '@/testing/instance'

let board
let connection: Client

beforeAll(async () => {
  const { DATABASE_URL, COUNTERSIGN_SECRET } = process.env
  board = await startInstance({ env: { DATABASE_URL, COUNTERSIGN_SECRET }, flags: ['--no-worker'] })
  connection = new Client(board.url)
})
afterAll(async () => {
  await connection.destroy()
  await board.stop()
})

async function ask(path: string, { method = 'GET', ...rest } = {}) {
  const { statusCode, headers, body } = await connection.request({ path, method, ...rest })
  return { status: statusCode, headers, text: await body.text() }
}

test('a REST call gets the same answer past Next as through it', async () => {
  const [through, past] = [await ask('/api/v1/me'), await ask('/api/v1/me')]

  // Next marks all that it answers.
  expect([through.headers.vary, past.headers.vary]).toEqual([expect.any(String), undefined])
  const { vary: _, date: __, 'transfer-encoding': ___, ...headers } = through.headers
  expect(past).toMatchObject({ status: 401, text: through.text, headers })
  expect(JSON.parse((await ask('/api/v1/openapi.json')).text)).toHaveProperty('paths')
})

test('past Next, every call still refuses a foreign host, and needs a token unless it is open', async () => {
  await ask('/api/v1/me')
  for (const { method, path: pattern, open } of ENDPOINTS) {
    const path = `/api/v1${pattern.replace(/\{\w+\}/g, '1')}`
    const own = await ask(path, { method })
    const foreign = await ask(path, { method, headers: { host: 'rebound.example' } })

    const found = [own.headers.vary, own.status, foreign.status]
    expect(found, `${method} ${pattern}`).toEqual([undefined, open ? 400 : 401, 403])
  }
})

test('a body that is too large is refused, and its connection still serves', async () => {
  await ask('/api/v1/me')
  const post = (body: object) =>
    ask('/api/v1/setup', { method: 'POST', body: JSON.stringify(body) })
  const account = { name: 'Ada', email: 'ada@example.com', password: randomUUID() }

  expect(await post({ name: 'a'.repeat(3_000_000) })).toMatchObject({ status: 413 })
  expect(await post({ ...account, setupToken: board.setupToken })).toMatchObject({ status: 200 })
})

test('scripts come compressed and to be kept, and nothing beside them comes at all', async () => {
  const script = (await ask('/setup')).text.match(/\/_next\/static\/[^"]+\.js/)[0]
  const packed = await ask(script, { headers: { 'accept-encoding': 'gzip' } })
  expect(packed.headers).toMatchObject({
    'content-encoding': 'gzip',
    'content-type': expect.stringContaining('javascript'),
    'cache-control': expect.stringContaining('immutable'),
  })
  expect((await ask(script)).headers['content-encoding']).toBeUndefined()
  expect((await ask(script, { headers: { range: 'bytes=5-2' } })).status).toBe(416)
  for (const up of ['../', '%2e%2e/', '..%2f']) {
    expect((await ask(`/_next/static/${up}required-server-files.json`)).status).toBeOneOf([
      400, 404,
    ])
  }
})
