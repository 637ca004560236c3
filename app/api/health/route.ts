import { pool } from '@/lib/db/client'

export const dynamic = 'force-dynamic'

export async function GET(): Promise<Response> {
  const workers = await pool
    .query(`SELECT 1 FROM "Worker" WHERE "seenAt" > now() - interval '15 seconds' LIMIT 1`)
    .catch(() => null)
  const parts = { database: workers !== null, worker: Boolean(workers?.rowCount) }
  return Response.json(parts, {
    status: parts.worker ? 200 : 503,
    headers: { 'cache-control': 'no-store' },
  })
}
