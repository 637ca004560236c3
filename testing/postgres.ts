import { randomBytes } from 'node:crypto'
import { withConnection } from '@/lib/instance/postgres/connection'

/** Makes an empty database on the server at `url`, and gives its URL. */
export async function createDatabase(url = process.env.DATABASE_URL ?? '') {
  const name = `extra_${randomBytes(6).toString('hex')}`
  await query(url, `create database ${name} template template0`)
  return urlOfDatabase(url, name)
}

export function urlOfDatabase(url: string, name: string) {
  return Object.assign(new URL(url), { pathname: name }).href
}

export function query(url: string, sql: string, values?: unknown[]) {
  return withConnection(url, async (client) => (await client.query(sql, values)).rows)
}
