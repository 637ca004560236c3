import { openSource, SILENCE_MS, type Signal } from './source'

const NAME = 'countersign-live'

/**
 * A browser allows six connections to a host, so all its tabs share one stream. The tab that was
 * shown last holds it, because a hidden one may be frozen. When that tab closes, another takes over.
 */
export function shareSource(hear: (signal: Signal) => void, until: AbortSignal): void {
  const channel = new BroadcastChannel(NAME)
  let turn = new AbortController()
  let silence: ReturnType<typeof setTimeout> | undefined

  function heard(signal: Signal): void {
    clearTimeout(silence)
    silence = setTimeout(takeTurn, SILENCE_MS * 2)
    hear(signal)
  }

  function lead(signal: AbortSignal): Promise<unknown> | undefined {
    if (signal.aborted) return
    openSource((message) => {
      channel.postMessage(message)
      heard(message)
    }, signal)
    return new Promise((resolve) => signal.addEventListener('abort', resolve))
  }

  function takeTurn(steal = !document.hidden): void {
    turn.abort()
    turn = new AbortController()
    const { signal } = turn
    // Plain HTTP has no locks. There each tab has a stream of its own, while it is shown.
    if (!navigator.locks) return void (document.hidden || lead(signal))
    navigator.locks
      .request(NAME, steal ? { steal } : { signal }, () => lead(signal))
      .catch((error) => signal.aborted || error.name !== 'AbortError' || takeTurn(false))
  }

  function onVisibilityChange(): void {
    if (!document.hidden || !navigator.locks) takeTurn()
  }

  if (navigator.locks) channel.onmessage = ({ data }) => heard(data)
  document.addEventListener('visibilitychange', onVisibilityChange, { signal: until })
  until.addEventListener('abort', () => {
    turn.abort()
    clearTimeout(silence)
    channel.close()
  })
  takeTurn()
}
