/** Reads server-sent events, and only as fast as they are asked for. */
export function readStream(response: Response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader()
  let unread = ''

  /** The next frame that has data, or null once the stream has ended. */
  async function next() {
    while (true) {
      const end = unread.indexOf('\n\n')
      if (end < 0) {
        const { done, value } = await reader.read()
        if (done) return null
        unread += value
        continue
      }
      const frame = unread.slice(0, end)
      unread = unread.slice(end + 2)
      const data = frame.match(/^data: (.*)$/ms)?.[1]
      if (data) return { id: frame.match(/^id: (.*)$/m)?.[1], data: JSON.parse(data) }
    }
  }

  async function take(count = Number.POSITIVE_INFINITY) {
    const taken = []
    while (taken.length < count) {
      const frame = await next()
      if (!frame) break
      taken.push(frame.data)
    }
    return taken
  }

  return { next, take, close: () => reader.cancel() }
}
