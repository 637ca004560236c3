import { lookup } from 'node:dns'
import { isIP, type LookupFunction } from 'node:net'
import ipaddr from 'ipaddr.js'
import { Agent, request } from 'undici'
import { Failure, messageOf } from '@/lib/failure'

const TIMEOUT_MS = 15_000
const MOST_READ_BYTES = 4_096

export type Post = {
  url: string
  /** An admin of the instance named the address, so it may be a private one. */
  mayBePrivate: boolean
  json: string
  headers?: Record<string, string>
  signal?: AbortSignal
}

/** `text` is only the start of a long body. */
export type Reply = { status: number; retryAfter: string; text: string }

/**
 * Posts to an address that a user named, and follows no redirect. A name can be pointed elsewhere
 * after it was saved, so the address that is checked is the one that the connection is made to.
 * Fails with `forbidden` for a private address, and with `unavailable` when no answer comes.
 */
export async function guardedPost(post: Post): Promise<Reply> {
  const { mayBePrivate, json, headers, signal } = post
  const url = new URL(post.url)
  const host = url.hostname.replace(/^\[|\]$/g, '')
  if (!mayBePrivate && isIP(host) && !isPublicAddress(host)) throw notPublic(host)

  const dispatcher = new Agent({ connect: mayBePrivate ? {} : { lookup: lookUpPublic } })
  const patience = AbortSignal.timeout(TIMEOUT_MS)
  try {
    const reply = await request(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', 'user-agent': 'Countersign', ...headers },
      body: json,
      dispatcher,
      signal: signal ? AbortSignal.any([signal, patience]) : patience,
    })
    const retryAfter = String(reply.headers['retry-after'] ?? '')
    return { status: reply.statusCode, retryAfter, text: await startOf(reply.body) }
  } catch (error) {
    if (error instanceof Failure || signal?.aborted) throw error
    const cause = patience.aborted ? `${TIMEOUT_MS / 1_000} seconds passed` : causeOf(error)
    throw new Failure('unavailable', '{host} did not answer: {cause}.', { host, cause })
  } finally {
    await dispatcher.destroy()
  }
}

export function isPublicAddress(address: string): boolean {
  return ipaddr.process(address).range() === 'unicast'
}

const lookUpPublic: LookupFunction = (host, options, callback) => {
  lookup(host, options, (error, found, family) => {
    if (error) return callback(error, '')
    const addresses = typeof found === 'string' ? [found] : found.map(({ address }) => address)
    callback(addresses.every(isPublicAddress) ? null : notPublic(host), found, family)
  })
}

function notPublic(host: string): Failure {
  return new Failure(
    'forbidden',
    '"{host}" is not a host on the public internet. Only an admin of the instance can name a private one.',
    { host },
  )
}

/** With several addresses to try, Node gives an error for each and no message of its own. */
function causeOf(error: unknown): string {
  return messageOf(error instanceof AggregateError ? error.errors[0] : error)
}

async function startOf(body: AsyncIterable<Buffer>): Promise<string> {
  let bytes = Buffer.alloc(0)
  for await (const chunk of body) {
    bytes = Buffer.concat([bytes, chunk])
    if (bytes.length >= MOST_READ_BYTES) break
  }
  return bytes.subarray(0, MOST_READ_BYTES).toString()
}
