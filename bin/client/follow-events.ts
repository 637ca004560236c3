import { setTimeout as sleep } from 'node:timers/promises'
import { EventSourceParserStream } from 'eventsource-parser/stream'
import type { ChainedEvent } from '@/lib/audit/event'
import { Failure } from '@/lib/failure'
import { HEARTBEAT_MS } from '@/lib/live/message'
import type { Connection } from './connect'
import { tell } from './terminal'

const RETRY_MS = 1_000
const PATIENCE_MS = 120_000

/** Every event after `seq`, once and in order, also across a restart of the board. */
export async function* followEvents(
  board: Connection,
  project: string,
  seq: number,
): AsyncGenerator<ChainedEvent> {
  let lostAt: number | undefined
  while (true) {
    const ended = new AbortController()
    const silence = setTimeout(() => ended.abort(), 3 * HEARTBEAT_MS)
    const hear = (): unknown => silence.refresh()
    try {
      const { body } = await board.stream(`/projects/${project}/events?after=${seq}`, ended.signal)
      lostAt = undefined
      const parser = new EventSourceParserStream({ onComment: hear })
      for await (const { data } of body?.pipeThrough(new TextDecoderStream()).pipeThrough(parser) ??
        []) {
        hear()
        const event: ChainedEvent = JSON.parse(data)
        seq = event.seq
        yield event
      }
    } catch (error) {
      const isRefusal = error instanceof Failure && error.code !== 'unavailable'
      if (isRefusal || (lostAt && Date.now() - lostAt > PATIENCE_MS)) throw error
      if (!lostAt) tell('Lost the board. Connecting again…')
      lostAt ??= Date.now()
    } finally {
      clearTimeout(silence)
      ended.abort()
    }
    await sleep(RETRY_MS)
  }
}
