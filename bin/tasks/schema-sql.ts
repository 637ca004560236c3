import { readdirSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import type { DiffTarget } from '@prisma/schema-engine-wasm'
import * as engine from '@prisma/schema-engine-wasm/schema_engine_bg'

const succeed = (value: unknown) => async () => ({ ok: true, value })

// The engine insists on a connection, though a diff of two schemas reads nothing from it.
const DIALECT = { provider: 'postgres', adapterName: 'none', errorRegistry: {} }
const CONNECTION = {
  ...DIALECT,
  queryRaw: succeed({ columnNames: [], columnTypes: [], rows: [] }),
  executeRaw: succeed(0),
  executeScript: succeed(undefined),
  startTransaction: succeed(undefined),
  dispose: succeed(undefined),
}
const NO_DATABASE = {
  ...DIALECT,
  connect: succeed(CONNECTION),
  connectToShadowDb: succeed(CONNECTION),
}

export function readSchema(): string {
  return readdirSync('prisma/schema')
    .filter((name) => name.endsWith('.prisma'))
    .sort()
    .map((name) => readFileSync(join('prisma/schema', name), 'utf8'))
    .join('\n')
}

/** The SQL between two schemas. Prisma's WebAssembly engine needs no download and no database. */
export async function sqlBetween(from: string, to: string): Promise<string> {
  await loadEngine()
  const instance = await engine.SchemaEngine.new({ datamodels: undefined }, () => {}, NO_DATABASE)
  const { stdout, exitCode } = await instance.diff({
    from: targetOf(from),
    to: targetOf(to),
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  })
  return exitCode === 0 ? '' : (stdout ?? '')
}

function targetOf(content: string): DiffTarget {
  if (!content) return { tag: 'empty' }
  return { tag: 'schemaDatamodel', files: [{ path: 'schema.prisma', content }] }
}

/** The package's own entry imports the binary in a way that Node 20 lacks. */
async function loadEngine(): Promise<void> {
  const folder = dirname(createRequire(import.meta.url).resolve('@prisma/schema-engine-wasm'))
  const binary = readFileSync(join(folder, 'schema_engine_bg.wasm'))
  const { instance } = await WebAssembly.instantiate(binary, { './schema_engine_bg.js': engine })
  Reflect.get(engine, '__wbg_set_wasm')(instance.exports)
  Reflect.get(engine, '__wbindgen_init_externref_table')()
}
