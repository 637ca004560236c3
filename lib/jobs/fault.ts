import { Failure, messageOf } from '@/lib/failure'

const TRIES_BEFORE_ASKING = 4

/** What to tell a person of a job's fault. One that may pass is thrown on, for the next try. */
export function lastingFault(error: unknown, tries: number): string {
  const message = messageOf(error)
  if (/ENOSPC|No space left on device/.test(message)) {
    return "The worker's disk is full. Free some space, then retry."
  }
  const mayPass = !(error instanceof Failure) || error.code === 'unavailable'
  if (mayPass && tries < TRIES_BEFORE_ASKING) throw error
  return message
}
