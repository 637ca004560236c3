import type { ReactNode } from 'react'
import { useTranslations } from 'use-intl'
import { Badge } from '@/components/ui/badge'
import { ButtonLink } from '@/components/ui/button'
import { Time } from '@/components/ui/time'
import type { InboxEntry } from '@/lib/inbox/list-inbox'
import { addressOf } from './address'

export function Entry({ entry }: { entry: InboxEntry }): ReactNode {
  const t = useTranslations('inbox')
  const asks = useTranslations('shell.asks')
  const { project, key, title, ask, openedAt, raisedAt, assignedToMe } = entry
  return (
    <li className="rounded-lg border bg-panel px-3.5 py-3">
      <div className="flex items-center gap-3">
        <div className="min-w-0 grow space-y-1">
          <p className="flex flex-wrap items-center gap-x-2 gap-y-1 text-quiet text-xs">
            <Badge tone="needed">{asks(ask.kind, { count: ask.count })}</Badge>
            {assignedToMe && <Badge>{t('assigned')}</Badge>}
            {raisedAt > openedAt && <Badge>{t('raised')}</Badge>}
            <span>
              {project.name} · {key && `${key} · `}
              <Time at={openedAt} />
            </span>
          </p>
          <h2 className="wrap-anywhere font-medium">{title}</h2>
          {ask.detail && <p className="wrap-anywhere line-clamp-2 text-quiet">{ask.detail}</p>}
        </div>
        <ButtonLink data-entry href={addressOf(entry)} prefetch={false}>
          {t('read')}
          <span className="sr-only">: {title}</span>
        </ButtonLink>
      </div>
    </li>
  )
}
