import { PrismaPg } from '@prisma/adapter-pg'
import pg from 'pg'
import { log } from '@/lib/log'
import { once } from '@/lib/once'
import { type Prisma, PrismaClient } from './generated/client'

/** The client, inside a transaction or outside. */
export type Db = Prisma.TransactionClient

export const pool = once('pool', () => {
  const created = new pg.Pool({ connectionString: process.env.DATABASE_URL, max: 10 })
  // Without listeners, a connection that Postgres drops would end the process.
  const noteLoss = (error: Error) => log.debug({ error }, 'lost a database connection')
  created.on('error', noteLoss).on('connect', (client) => client.on('error', noteLoss))
  return created
})

export const db = once(
  'prisma',
  () =>
    new PrismaClient({
      adapter: new PrismaPg(pool),
      transactionOptions: { maxWait: 30_000, timeout: 30_000 },
    }),
)
