'use client'

import { type ReactNode, useSyncExternalStore } from 'react'
import { useFormatter, useTranslations } from 'use-intl'

const TICK_MS = 30_000

function onTick(notify: () => void): () => void {
  const timer = setInterval(notify, TICK_MS)
  return () => clearInterval(timer)
}

const currentTick = (): number => Math.floor(Date.now() / TICK_MS)
let localZone: string | undefined

type Props = { at: Date | string; exact?: boolean; className?: string }

/** "26 min ago", or with `exact` the local date and time. */
export function Time({ at, exact, className }: Props): ReactNode {
  const t = useTranslations('common')
  const format = useFormatter()
  const inBrowser = useSyncExternalStore(onTick, currentTick, () => 0) > 0
  if (inBrowser) localZone ??= new Intl.DateTimeFormat().resolvedOptions().timeZone

  const date = new Date(at)
  const now = Date.now()
  const local = inBrowser
    ? format.dateTime(date, { dateStyle: 'medium', timeStyle: 'medium', timeZone: localZone })
    : undefined
  const relative =
    Math.abs(now - date.getTime()) < 60_000
      ? t('justNow')
      : format.relativeTime(date, { now, style: 'narrow' })
  return (
    <time
      dateTime={date.toISOString()}
      title={local}
      className={className}
      suppressHydrationWarning
    >
      {(exact && local) || relative}
    </time>
  )
}
