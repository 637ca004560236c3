import type { Caller } from '@/lib/live/caller'
import { identify } from '@/lib/people/identify'

export function callerOf({ headers, signal }: Request): Caller {
  return { identify: () => identify(headers), signal }
}
