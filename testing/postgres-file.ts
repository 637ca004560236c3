import { randomBytes } from 'node:crypto'
import { mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import { inject } from 'vitest'
import { createDatabase, query } from '@/testing/postgres'

// Runs before each test file, and gives it what `countersign serve` gives to its processes.

const { url, scratch } = inject('cluster')
const prefix = `slot${process.env.VITEST_POOL_ID}`

// The file that had this slot is over. Dropping its database any sooner would break its pool.
const finished = await query(url, 'select datname from pg_database where datname ~ $1', [
  `^${prefix}_`,
])
for (const { datname } of finished) await query(url, `drop database ${datname} with (force)`)

process.env.DATABASE_URL = await createDatabase(url, { prefix, template: 'migrated' })
process.env.COUNTERSIGN_DATA = mkdtempSync(join(scratch, 'data-'))
process.env.COUNTERSIGN_SECRET = randomBytes(32).toString('hex')
