import { prepareTests } from './prepare-tests'
import { run } from './run'

export async function task(): Promise<void> {
  await prepareTests()
  await run('biome', ['check'])
  await run('tsc')
  await run('vitest', ['run'])
  await run('playwright', ['test'])
}
