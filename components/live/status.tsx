'use client'

import { type Query, useQueryClient } from '@tanstack/react-query'
import { useRouter } from 'next/navigation'
import { type ReactNode, useEffect, useSyncExternalStore } from 'react'
import { useTranslations } from 'use-intl'
import { Badge, type Tone } from '@/components/ui/badge'
import { connect, currentStatus, onStatus } from './connection'
import { Refused } from './get'
import type { Status } from './source'
import { useLive } from './use-live'

const TONE_OF: Record<Status, Tone> = {
  connecting: 'neutral',
  live: 'verified',
  lost: 'failed',
  signed_out: 'failed',
}

function useStatus(): Status {
  return useSyncExternalStore(onStatus, currentStatus, () => 'connecting')
}

export function LiveBadge(): ReactNode {
  const t = useTranslations('shell.live')
  const status = useStatus()
  return (
    <Badge tone={TONE_OF[status]} dot>
      {t(status)}
    </Badge>
  )
}

/** A read that got no answer, or that left an older one on the page. */
function mayHeal({ state: { error, data } }: Query): boolean {
  return error !== null && (data !== undefined || !(error instanceof Refused))
}

/** Keeps the tab connected, and says when it isn't. */
export function Connection({ projects }: { projects: string[] }): ReactNode {
  const t = useTranslations('shell.live')
  const status = useStatus()
  const router = useRouter()
  const queries = useQueryClient()
  const known = projects.toSorted().join()
  useEffect(connect, [known])
  // Without this, the board of a project that one was removed from would stand still and say "Live".
  useLive((message) => {
    if (message.kind === 'alive' && message.projects.toSorted().join() !== known) router.refresh()
  })
  useLive(({ kind }) => {
    if (kind === 'alive') void queries.refetchQueries({ type: 'active', predicate: mayHeal })
  })
  return (
    <div role="status" className="bg-red-soft text-center text-red *:px-3 *:py-1.5">
      {status === 'lost' && <p>{t('lostNotice')}</p>}
      {status === 'signed_out' && (
        <p>
          {t('signedOutNotice')}{' '}
          <a href="/sign-in" target="_blank" rel="noopener" className="font-medium underline">
            {t('signIn')}
          </a>
        </p>
      )}
    </div>
  )
}
