import { forgetRealBoard } from '@/testing/real-board'
import { task as build } from './build'
import { FOR_TESTS, installPrograms, POSTGRES, SANDBOX } from './programs'

/** Everything that tests and benchmarks need, and nothing of a real board or a real model. */
export async function prepareTests(): Promise<void> {
  forgetRealBoard()
  await installPrograms([POSTGRES, ...SANDBOX, ...FOR_TESTS])
  await build()
}
