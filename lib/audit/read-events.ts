import { pool } from '@/lib/db/client'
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
  /** The least and the greatest number to include. */
  downTo?: number
  upTo?: number
  limit: number
}

/** Each is spelled as in its index in prisma/constraints.sql. */
const ACTOR_NAMES = [
  sql`lower(actor ->> 'name')`,
  sql`lower(actor ->> 'id')`,
  sql`actor ->> 'kind'`,
]

type Row = Omit<ChainedEvent, 'at'> & { at: Date }

/** Each event is given exactly as it was hashed. */
export async function readEvents(projectId: string, query: EventQuery): Promise<ChainedEvent[]> {
  const { type, subject, actor, from, until, order, after, downTo, upTo, limit } = query
  const newest = order === 'newest'
  const conditions = [
    sql`"projectId" = ${projectId}`,
    type && (type.includes('.') ? sql`type = ${type}` : sql`starts_with(type, ${`${type}.`})`),
    subject && sql`subject = ${subject}`,
    from && sql`at >= ${from}`,
    until && sql`at < ${until}`,
    after !== undefined && (newest ? sql`seq < ${after}` : sql`seq > ${after}`),
    downTo !== undefined && sql`seq >= ${downTo}`,
    upTo !== undefined && sql`seq <= ${upTo}`,
  ]
  const first = sql`ORDER BY seq ${newest ? sql`DESC` : empty} LIMIT ${limit}`
  const select = (more: Prisma.Sql): Prisma.Sql => sql`(
    SELECT seq, at, type, actor, subject, ruleset, data, previous, hash FROM "Event"
    WHERE ${join(conditions.filter(Boolean), ' AND ')} ${more} ${first})`
  // Joined by OR, these would make Postgres read the whole log for an actor who is long gone.
  const byActor = ACTOR_NAMES.map((name) => select(sql`AND ${name} = lower(${actor})`))
  const { text, values } = actor ? sql`${join(byActor, ' UNION ')} ${first}` : select(empty)
  // Not prepared: the right index depends on how rare the values are.
  const { rows } = await pool.query<Row>(text, values)
  return rows.map((row) => ({ ...row, at: row.at.toISOString() }))
}

/** The numbers between which a period's events lie. Postgres can't know that they lie together. */
export async function spanOf(
  projectId: string,
  from: Date,
  until: Date,
): Promise<Pick<EventQuery, 'downTo' | 'upTo'>> {
  // Adding 0 keeps it from walking the log by number until it meets the period.
  const { rows } = await pool.query(
    `SELECT coalesce(min(seq + 0), 1) AS "downTo", coalesce(max(seq + 0), 0) AS "upTo"
     FROM "Event" WHERE "projectId" = $1 AND at >= $2 AND at < $3`,
    [projectId, from, until],
  )
  return rows[0]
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
