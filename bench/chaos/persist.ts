import { setTimeout as sleep } from 'node:timers/promises'

/** Tries until the answer is something, whatever fails meanwhile. Past the time, it is nothing. */
export async function persist<T>(attempt: () => Promise<T> | T, ms = 60_000): Promise<T | null> {
  for (const deadline = Date.now() + ms; Date.now() < deadline; await sleep(200)) {
    const answer = await Promise.resolve()
      .then(attempt)
      .catch(() => null)
    if (answer) return answer
  }
  return null
}
