'use client'

import { useSearchParams } from 'next/navigation'
import { type ReactNode, useState } from 'react'
import { useTranslations } from 'use-intl'
import { type Query, withQuery } from '@/components/live/get'
import { LiveBadge } from '@/components/live/status'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Empty } from '@/components/ui/empty'
import { Notice } from '@/components/ui/notice'
import { Panel } from '@/components/ui/panel'
import { EventLine } from './event-line'
import { filterOf, queryOf } from './filter'
import { FilterForm } from './filter-form'
import { useEvents } from './use-events'

export function AuditLog({ project, seq }: { project: string; seq: number }): ReactNode {
  const t = useTranslations('audit')
  const common = useTranslations('common')
  const search = useSearchParams()
  const filter = filterOf(search)
  const after = search.get('after')
  const [opened, open] = useState<number>()
  const { data, error, refetch, held } = useEvents(
    { project, seq },
    { ...queryOf(filter), after },
    opened,
  )

  function go(query: Query): void {
    open(undefined)
    history.pushState(null, '', withQuery(location.pathname, query))
    scrollTo({ top: 0 })
  }

  function download(): void {
    const query = { ...queryOf(filter), format: 'jsonl' }
    location.assign(withQuery(`/api/v1/projects/${project}/events`, query))
  }

  return (
    <div className="mx-auto max-w-6xl space-y-3 px-3 py-4 sm:px-5">
      <div className="flex flex-wrap items-center gap-2">
        <h1 className="mr-auto font-bold text-xl">{t('title')}</h1>
        {!after && (held ? <Badge>{t('held')}</Badge> : <LiveBadge />)}
        <Button onClick={download} disabled={!data}>
          {t(Object.keys(filter).length ? 'exportMatching' : 'export')}
        </Button>
      </div>
      <FilterForm key={JSON.stringify(filter)} filter={filter} onChange={go} />
      {error && (
        <Notice tone="failed">
          {t('failed', { cause: error.message })}{' '}
          <Button small onClick={() => refetch()}>
            {common('retry')}
          </Button>
        </Notice>
      )}
      <Notice>{!data && !error && t('reading')}</Notice>
      {data?.items.length === 0 && <Empty title={t('none.title')}>{t('none.next')}</Empty>}
      {!!data?.items.length && (
        <Panel flush>
          <ol className="divide-y">
            {data.items.map((event) => (
              <EventLine
                key={event.seq}
                project={project}
                event={event}
                open={event.seq === opened}
                onToggle={() => open(event.seq === opened ? undefined : event.seq)}
              />
            ))}
          </ol>
        </Panel>
      )}
      <div className="flex justify-center gap-2">
        {after && <Button onClick={() => go(filter)}>{t('newest')}</Button>}
        {data?.next && (
          <Button onClick={() => go({ ...filter, after: data.next })}>{t('older')}</Button>
        )}
      </div>
    </div>
  )
}
