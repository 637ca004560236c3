// Every npm script starts here. It needs nothing but Node, because it installs everything else.
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

const OLDEST_NODE = '20.19'

if (process.versions.node.localeCompare(OLDEST_NODE, 'en', { numeric: true }) < 0) {
  console.error(`Countersign needs Node ${OLDEST_NODE} or later, and this is ${process.version}.`)
  process.exit(1)
}

process.chdir(join(import.meta.dirname, '..'))
Object.assign(process.env, { NEXT_TELEMETRY_DISABLED: '1', CHECKPOINT_DISABLE: '1' })
if (!isInstalled()) install()

const { importTypeScript } = await import('./tasks/typescript.js')
const [name, ...flags] = process.argv.slice(2)
try {
  const { task } = await importTypeScript(`bin/tasks/${name}.ts`)
  await task(flags)
} catch (error) {
  console.error(error.name === 'Failure' ? error.message : error)
  process.exitCode = 1
}

function isInstalled() {
  // npm writes this file last, so an interrupted install lacks it.
  if (!existsSync('node_modules/.package-lock.json')) return false
  return Object.entries(readJson('package-lock.json').packages).every(([folder, locked]) => {
    const manifest = join(folder, 'package.json')
    if (!existsSync(manifest)) return locked.optional || locked.devOptional
    return folder === '' || readJson(manifest).version === locked.version
  })
}

function install() {
  console.log('Installing the dependencies…')
  // No install script is needed, and Prisma's downloads an engine that closed networks block.
  const flags = ['--ignore-scripts', '--include=dev', '--no-audit', '--no-fund', '--global=false']
  const { status } = spawnSync('npm', ['ci', ...flags], { stdio: 'inherit' })
  if (status !== 0) process.exit(status ?? 1)
}

function readJson(path) {
  return JSON.parse(readFileSync(path, 'utf8'))
}
