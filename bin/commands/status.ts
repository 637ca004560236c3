import { clientCommand, reporting } from '@/bin/client/command'
import type { StatusOptions } from '@/bin/client/status'

export const command = clientCommand('status', ['countersign status --project shop'])
  .description('show the board, with what each card waits for')
  .option('--waiting', 'only what waits for you')
  .action((options: StatusOptions) =>
    reporting(options, async () => (await import('@/bin/client/status')).status(options)),
  )
