'use client'

import { type ReactNode, useEffect, useSyncExternalStore } from 'react'
import { useTranslations } from 'use-intl'
import { Badge, type Tone } from '@/components/ui/badge'
import { connect, currentStatus, onStatus } from './connection'
import type { Status } from './source'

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

/** Keeps the tab connected, and says when it isn't. A new `key` connects anew. */
export function Connection(): ReactNode {
  const t = useTranslations('shell.live')
  const status = useStatus()
  useEffect(connect, [])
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
