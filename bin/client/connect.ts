import { Failure, type FailureCode, messageOf, STATUS_OF } from '@/lib/failure'
import type { ClientOptions } from './command'
import { withProgress } from './terminal'

const TIMEOUT_MS = 120_000

type Headers = Record<string, string>

/** Paths are below /api/v1. `T` is what the call's use case returns. */
export type Connection = {
  origin: string
  get<T>(path: string): Promise<T>
  post<T>(path: string, body: object, headers?: Headers): Promise<T>
  stream(path: string, signal: AbortSignal): Promise<Response>
}

export function connect(options: ClientOptions): Connection {
  const origin = originOf(options.url?.trim())
  const authorization = `Bearer ${tokenOf(options.token?.trim())}`

  async function send(path: string, init: RequestInit & { headers?: Headers }): Promise<Response> {
    const headers = { ...init.headers, authorization }
    const response = await fetch(`${origin}/api/v1${path}`, {
      signal: AbortSignal.timeout(TIMEOUT_MS),
      redirect: 'manual',
      ...init,
      headers,
    }).catch((error) => {
      const cause = messageOf(error.cause?.errors?.[0] ?? error.cause ?? error)
      throw new Failure('unavailable', '{origin} did not answer: {cause}.', { origin, cause })
    })
    if (response.ok) return response
    throw await refusalIn(response, origin)
  }

  function call<T>(path: string, init: Parameters<typeof send>[1]): Promise<T> {
    const answer = send(path, init).then((response) =>
      response.json().catch(() => Promise.reject(notABoard(response, origin))),
    )
    return withProgress(() => 'Waiting for the board', answer)
  }

  return {
    origin,
    get: (path) => call(path, {}),
    post: (path, body, headers) =>
      call(path, {
        method: 'POST',
        body: JSON.stringify(body),
        headers: { ...headers, 'content-type': 'application/json' },
      }),
    stream: (path, signal) => send(path, { signal, headers: { accept: 'text/event-stream' } }),
  }
}

/** There is no default, so a token goes only where its owner sends it. */
function originOf(given = ''): string {
  const url = URL.parse(given)
  if (url && /^https?:$/.test(url.protocol)) return url.origin
  throw new Failure(
    'invalid',
    "Give the board's address, such as https://board.example.com, as --url or COUNTERSIGN_URL.",
  )
}

function tokenOf(given = ''): string {
  if (/^[!-~]+$/.test(given)) return given
  throw new Failure(
    'signed_out',
    'Give a token as COUNTERSIGN_TOKEN or --token. Make one on the board, at /account/tokens.',
  )
}

const isCode = (code: string): code is FailureCode => Object.hasOwn(STATUS_OF, code)

async function refusalIn(response: Response, origin: string): Promise<Error> {
  const { code = '', message } = (await response.json().catch(() => null))?.error ?? {}
  if (typeof message !== 'string') return notABoard(response, origin)
  return isCode(code) ? new Failure(code, '{message}', { message }) : new Error(message)
}

function notABoard({ status, headers }: Response, origin: string): Failure {
  const location = headers.get('location')
  const sentence = location
    ? '{origin} leads on to {location}. Give the address at which the board itself answers.'
    : '{origin} answered with status {status}, and not as a board does. Check the address.'
  return new Failure('unavailable', sentence, { origin, status, location: location ?? '' })
}
