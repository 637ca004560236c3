import { type ClientOptions, clientCommand, reporting } from '@/bin/client/command'

export const command = clientCommand('inbox', ['countersign inbox'])
  .description('list the decisions that wait for you, oldest first')
  .action((options: ClientOptions) =>
    reporting(options, async () => (await import('@/bin/client/inbox')).inbox(options)),
  )
