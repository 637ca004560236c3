import type { InboxEntry } from '@/lib/inbox/list-inbox'

/** The page that shows what is to be decided. */
export function addressOf({ project, key }: InboxEntry): string {
  return key ? `/p/${project.slug}/${key}` : '/inbox'
}
