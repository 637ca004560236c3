import type { LiveMessage } from '@/lib/live/message'

export type Listener = (message: LiveMessage) => void

const listeners = new Set<Listener>()

export function listen(listener: Listener): () => void {
  listeners.add(listener)
  return () => listeners.delete(listener)
}
