'use client'

import { useInfiniteQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslations } from 'use-intl'
import { get } from '@/components/live/get'
import { Button } from '@/components/ui/button'
import { Empty } from '@/components/ui/empty'
import { Notice } from '@/components/ui/notice'
import type { Page } from '@/lib/db/page'
import type { InboxEntry } from '@/lib/inbox/list-inbox'
import { Entry } from './entry'
import { NotifySwitch } from './notify-switch'

export function Inbox({ rendered }: { rendered: Page<InboxEntry> }): ReactNode {
  const t = useTranslations('inbox')
  const inbox = useInfiniteQuery({
    queryKey: ['inbox', 'entries'],
    queryFn: ({ pageParam: after }) => get<Page<InboxEntry>>('/inbox', { after }),
    initialPageParam: '',
    getNextPageParam: ({ next }) => next,
    initialData: { pages: [rendered], pageParams: [''] },
    gcTime: 0,
  })
  const entries = inbox.data.pages.flatMap(({ items }) => items)
  return (
    <div className="mx-auto max-w-3xl space-y-3 px-3 py-4 sm:px-5">
      <div className="flex flex-wrap items-baseline justify-between gap-x-4">
        <h1 className="font-bold text-xl">{t('title')}</h1>
        <NotifySwitch />
      </div>
      <Notice tone="failed">{inbox.isError && t('failed')}</Notice>
      {entries.length === 0 && <Empty title={t('none.title')}>{t('none.next')}</Empty>}
      <ol className="space-y-2">
        {entries.map((entry) => (
          <Entry key={entry.id} entry={entry} />
        ))}
      </ol>
      {inbox.hasNextPage && (
        <Button
          className="w-full"
          busy={inbox.isFetchingNextPage}
          onClick={() => inbox.fetchNextPage()}
        >
          {t('more')}
        </Button>
      )}
    </div>
  )
}
