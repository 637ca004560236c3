import { keepHeapSmall, optimiseLate } from '@/bin/serve/memory'
import type { Running } from '@/lib/instance/supervise'

/** The worker's modules read the instance's variables as they load, so they load last. */
export async function loadWorker(): Promise<Running> {
  optimiseLate()
  keepHeapSmall()
  const { startWorker } = await import('@/agents/worker')
  return startWorker()
}
