import { loadWorker } from '@/bin/serve/load-worker'

const stopped = new Promise((resolve) => {
  for (const event of ['SIGINT', 'SIGTERM', 'disconnect']) process.on(event, resolve)
})
const worker = await loadWorker()
console.log('The worker is running.')
await stopped
await worker.stop()
process.exit()
