import { prepareTests } from '@/bin/tasks/prepare-tests'
import { run } from '@/bin/tasks/run'

export async function task(): Promise<void> {
  await prepareTests()
  await run('biome', ['check'])
  await run('tsc')
  await run('vitest', ['run'])
  await run('playwright', ['test'])
}
