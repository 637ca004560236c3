import { randomBytes } from 'node:crypto'
import { mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import { inject } from 'vitest'
import { once } from '@/lib/once'
import { query, urlOfDatabase } from '@/testing/postgres'

// Runs before each test file, and gives it what `countersign serve` gives to its processes.

const { url, scratch } = inject('cluster')

// Files that share a process share its pool, so their database keeps its name and is made anew.
const { name, environment } = once('test process', () => ({
  name: `test_${randomBytes(6).toString('hex')}`,
  environment: { ...process.env, COUNTERSIGN_SECRET: randomBytes(32).toString('hex') },
}))
await query(url, `drop database if exists ${name} with (force)`)
await query(url, `create database ${name} template migrated`)

for (const variable of Object.keys(process.env)) {
  if (variable.startsWith('COUNTERSIGN_')) delete process.env[variable]
}
Object.assign(process.env, environment, {
  DATABASE_URL: urlOfDatabase(url, name),
  COUNTERSIGN_DATA: mkdtempSync(join(scratch, 'data-')),
})
