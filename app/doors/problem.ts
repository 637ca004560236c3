import { Failure, type FailureCode, type Values } from '@/lib/failure'
import { log } from '@/lib/log'

/** What a caller is told about an error. */
export type Problem = {
  code: FailureCode | 'internal'
  message: string
  sentence: string
  values: Values
}

const FAULT = 'The board failed at this. The cause is in its log.'

export function problemOf(error: unknown): Problem {
  if (isFailure(error)) {
    const { code, message, sentence, values } = error
    return { code, message, sentence, values }
  }
  log.error({ err: error }, 'a request failed')
  return { code: 'internal', message: FAULT, sentence: FAULT, values: {} }
}

/** Next loads the class once for each of its layers, so `instanceof` alone would miss some. */
export function isFailure(error: unknown): error is Failure {
  return error instanceof Failure || (error instanceof Error && error.name === 'Failure')
}
