import { importTypeScript } from '@/bin/tasks/typescript'
import { prepareTests } from './prepare-tests'

/** Runs a TypeScript file beside a fresh build: `node bin/bootstrap.js script FILE [FLAGS]`. */
export async function task([file = '', ...flags]: string[]): Promise<void> {
  await prepareTests()
  process.env.COUNTERSIGN_PROGRAM = process.cwd()
  process.argv = [process.execPath, file, ...flags]
  await importTypeScript(file)
}
