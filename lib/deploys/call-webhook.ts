import { lookup } from 'node:dns'
import { once } from 'node:events'
import http, { type IncomingMessage } from 'node:http'
import https from 'node:https'
import type { LookupFunction } from 'node:net'
import ipaddr from 'ipaddr.js'
import { z } from 'zod'
import { db } from '@/lib/db/client'
import type { Deploy } from '@/lib/db/generated/client'
import { messageOf } from '@/lib/failure'
import type { Project } from '@/lib/projects/project'
import { readJson } from '@/lib/receipts/envelope'
import type { Result } from './deploy'
import type { StoredTarget } from './target'

const TIMEOUT_MS = 5 * 60_000
const MAX_ANSWER_CHARACTERS = 64_000

/** Posts the deploy once, and follows no redirect. A `url` in a JSON answer is the link. */
export async function callWebhook(
  { id: projectId, slug, branch }: Project,
  { url, token, isTrusted }: Extract<StoredTarget, { kind: 'webhook' }>,
  { id, commit, cardIds }: Deploy,
  signal: AbortSignal,
): Promise<Result> {
  const select = { key: true, title: true }
  const cards = await db.card.findMany({ where: { id: { in: cardIds } }, select })
  const request = (new URL(url).protocol === 'https:' ? https : http).request(url, {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      'idempotency-key': `${projectId}:${id}`,
      ...(token && { authorization: `Bearer ${token}` }),
    },
    agent: false,
    lookup: isTrusted ? lookup : publicLookup,
    timeout: TIMEOUT_MS,
    signal,
  })
  let wasSent = false
  request.on('finish', () => {
    wasSent = true
  })
  request.on('timeout', () => request.destroy(new Error('No answer came in time.')))
  request.end(JSON.stringify({ deploy: id, project: slug, branch, commit, cards }))
  try {
    const [answer] = await once(request, 'response')
    return await resultOf(answer)
  } catch (error) {
    return { state: wasSent ? 'unknown' : 'failed', output: messageOf(error) }
  }
}

async function resultOf(answer: IncomingMessage): Promise<Result> {
  let body = ''
  for await (const chunk of answer.setEncoding('utf8')) {
    body += chunk
    if (body.length > MAX_ANSWER_CHARACTERS) break
  }
  const { statusCode = 0 } = answer
  return {
    state: statusCode >= 200 && statusCode < 300 ? 'succeeded' : 'failed',
    output: `HTTP ${statusCode}\n${body}`,
    link: readJson(z.object({ url: z.string() }), body)?.url,
  }
}

/** The name was public when it was saved, and may point elsewhere by now. */
const publicLookup: LookupFunction = (host, options, done) => {
  lookup(host, options, (error, found, family) => {
    const addresses = error
      ? []
      : [found].flat().map((e) => (typeof e === 'string' ? e : e.address))
    const isPublic = addresses.every((address) => ipaddr.process(address).range() === 'unicast')
    done(isPublic ? error : new Error(`${host} is not on the public internet.`), found, family)
  })
}
