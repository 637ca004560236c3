import { resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { task as build } from './build'
import { installPrograms, programsToServe } from './programs'

export async function task(flags: string[]): Promise<void> {
  await installPrograms(programsToServe())
  await build()
  const command = resolve('dist/countersign.js')
  // A relative --data starts from where the person stands.
  process.chdir(process.env.INIT_CWD ?? '.')
  process.argv = [process.execPath, command, ...flags]
  await import(pathToFileURL(command).href)
}
