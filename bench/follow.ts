import { createParser } from 'eventsource-parser'
import type { Board } from './board'

/** Opens a stream of server-sent events. The answer gives their data until `signal` ends it. */
export async function follow<T>(
  board: Board,
  path: string,
  signal: AbortSignal,
  who: Record<string, string> = { authorization: `Bearer ${board.token}` },
): Promise<AsyncGenerator<T, void>> {
  const headers = { ...who, accept: 'text/event-stream' }
  const body = await board.send(`/api/v1${path}`, { headers, signal })
  async function* read(): AsyncGenerator<T, void> {
    const arrived: T[] = []
    const parser = createParser({
      onEvent({ data }) {
        // Parsing the agents' words for 50 watchers would take the cores from the board.
        if (!data.startsWith('{"kind":"text"')) arrived.push(JSON.parse(data))
      },
    })
    for await (const text of body.setEncoding('utf8')) {
      parser.feed(text)
      yield* arrived.splice(0)
    }
  }
  return read()
}
