import { db } from '@/lib/db/client'
import { Prisma } from '@/lib/db/generated/client'
import type { ChainedEvent } from './event'

const { sql, empty, join } = Prisma

export type EventQuery = {
  /** A whole type such as `card.moved`, or a noun such as `card`. */
  type?: string
  subject?: string
  /** A name, an id, or a kind such as `agent`. */
  actor?: string
  from?: Date
  until?: Date
  order?: 'oldest' | 'newest'
  /** A number, after which to go on in that order. */
  after?: number
  /** The greatest number to include. */
  upTo?: number
  limit: number
}

type Row = Omit<ChainedEvent, 'at'> & { at: Date }

/** Each event is given exactly as it was hashed. */
export async function readEvents(projectId: string, query: EventQuery): Promise<ChainedEvent[]> {
  const { type, subject, actor, from, until, order, after, upTo, limit } = query
  const newest = order === 'newest'
  const conditions = [
    sql`"projectId" = ${projectId}`,
    type && (type.includes('.') ? sql`type = ${type}` : sql`starts_with(type, ${`${type}.`})`),
    subject && sql`subject = ${subject}`,
    actor &&
      sql`lower(${actor}) IN (lower(actor ->> 'name'), lower(actor ->> 'id'), actor ->> 'kind')`,
    from && sql`at >= ${from}`,
    until && sql`at < ${until}`,
    after !== undefined && (newest ? sql`seq < ${after}` : sql`seq > ${after}`),
    upTo !== undefined && sql`seq <= ${upTo}`,
  ]
  const rows = await db.$queryRaw<Row[]>`
    SELECT seq, at, type, actor, subject, ruleset, data, previous, hash FROM "Event"
    WHERE ${join(conditions.filter(Boolean), ' AND ')}
    ORDER BY seq ${newest ? sql`DESC` : empty} LIMIT ${limit}`
  return rows.map((row) => ({ ...row, at: row.at.toISOString() }))
}

const BATCH = 1_000

/** All that match, a batch at a time, so that a log of any length fits in memory. */
export async function* eventBatches(
  projectId: string,
  query: Omit<EventQuery, 'limit'>,
): AsyncGenerator<ChainedEvent[], void> {
  let { after } = query
  while (true) {
    const events = await readEvents(projectId, { ...query, after, limit: BATCH })
    if (events.length) yield events
    if (events.length < BATCH) return
    after = events.at(-1)?.seq
  }
}
