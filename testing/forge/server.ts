import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { addRoute, createRouter, findRoute } from 'rou3'
import type { Repository } from '@/testing/repository'
import type { Answer, Dialect, Handler } from './dialect'
import { github } from './github'
import { gitlab } from './gitlab'
import { host } from './hosted'

/** What becomes of a call. */
export type Fate = 'arrives' | 'is lost' | 'loses its answer' | 'is rate limited' | Answer

export type StandInForge = Awaited<ReturnType<typeof startForge>>

/** The part of GitHub's or GitLab's REST API that the board uses, on loopback. */
export async function startForge(kind: 'github' | 'gitlab', repository: Repository) {
  const hosted = host(repository)
  const server = createServer(async (request, response) => {
    const call = `${request.method} ${request.url?.split('?')[0]}`
    forge.calls.push(call)
    const fate = forge.onCall(call)
    if (fate === 'is lost') return response.destroy()
    const met = fate === 'is rate limited' ? dialect.limited() : typeof fate === 'object' && fate
    const { status = 200, body, headers } = met || (await answer(request))
    if (fate === 'loses its answer') return response.destroy()
    response.writeHead(status, { 'content-type': 'application/json', ...headers })
    response.end(JSON.stringify(body))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  const dialect: Dialect = { github, gitlab }[kind](hosted, origin)
  const router = createRouter<Handler>()
  for (const [route, handler] of Object.entries(dialect.routes)) {
    const [method, path] = route.split(' ')
    addRoute(router, method, dialect.root + path, handler)
  }

  async function answer(request: IncomingMessage): Promise<Answer> {
    const url = new URL(request.url ?? '', origin)
    if (dialect.tokenIn(request.headers) !== forge.token) {
      return { status: 401, body: { message: 'Bad credentials' } }
    }
    const { data: handle, params = {} } = findRoute(router, request.method, url.pathname) ?? {}
    const sent = JSON.parse((await text(request)) || '{}')
    const found = handle?.({ params, sent, query: Object.fromEntries(url.searchParams) })
    if (!found) return { status: 404, body: { message: 'Not Found' } }
    return Array.isArray(found.body) ? pageOf(found.body, url, dialect.pageSize) : found
  }

  const forge = Object.assign(hosted, {
    kind,
    address: dialect.address,
    token: randomBytes(16).toString('hex'),
    calls: [] as string[],
    onCall: (_call: string): Fate => 'arrives',
    webhookHeaders: dialect.webhookHeaders,
    close: () => void server.close(),
  })
  return forge
}

function pageOf(items: unknown[], url: URL, usual: number): Answer {
  const size = Math.min(Number(url.searchParams.get('per_page') ?? usual), 100)
  const page = Number(url.searchParams.get('page') ?? 1)
  url.searchParams.set('page', String(page + 1))
  const headers = items.length > page * size ? { link: `<${url}>; rel="next"` } : undefined
  return { headers, body: items.slice((page - 1) * size, page * size) }
}
