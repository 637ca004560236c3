import { pool } from '@/lib/db/client'
import type { Worker } from '@/lib/db/generated/client'
import { log } from '@/lib/log'

const BEAT_MS = 2_000
const SILENT_AFTER_S = 9

type Status = Omit<Worker, 'startedAt' | 'seenAt'>

/** Says that this worker lives, and frees the jobs of any that has fallen silent. */
export async function startHeartbeat(status: () => Status): Promise<{ stop(): Promise<void> }> {
  let beating = beat(status())
  await beating
  const timer = setInterval(() => {
    beating = beat(status()).catch((error) => log.debug({ err: error }, 'missed a heartbeat'))
  }, BEAT_MS)
  return {
    async stop() {
      clearInterval(timer)
      await beating
      await pool.query('DELETE FROM "Worker" WHERE id = $1', [status().id]).catch(() => {})
    },
  }
}

async function beat({ id, host, pools, maxRuns, draining }: Status): Promise<void> {
  await pool.query(
    `INSERT INTO "Worker" (id, host, pools, "maxRuns", draining) VALUES ($1, $2, $3, $4, $5)
     ON CONFLICT (id) DO UPDATE SET "seenAt" = now(), pools = $3, draining = $5`,
    [id, host, pools, maxRuns, draining],
  )
  // Going by the locks, not by the silent rows, also frees a job that was taken before a first beat.
  await pool.query(
    `WITH silent AS (
       DELETE FROM "Worker" WHERE "seenAt" < now() - make_interval(secs => $1) RETURNING id
     ), orphans AS (
       SELECT array_agg(DISTINCT locked_by) AS pools FROM graphile_worker.jobs
       WHERE locked_at < now() - make_interval(secs => $1) AND locked_by NOT IN (
         SELECT unnest(pools) FROM "Worker" WHERE id NOT IN (SELECT id FROM silent)
       )
     )
     SELECT graphile_worker.force_unlock_workers(pools) FROM orphans WHERE pools IS NOT NULL`,
    [SILENT_AFTER_S],
  )
}
