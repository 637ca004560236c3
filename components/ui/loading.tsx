import type { ReactNode } from 'react'
import { useTranslations } from 'use-intl'
import { Refused } from '@/components/live/get'
import { Button } from './button'
import { Notice } from './notice'

type Props = { error: Error | null; retry: () => void }

/** Stands in for what is being read, or couldn't be. */
export function Loading({ error, retry }: Props): ReactNode {
  const t = useTranslations('common')
  return error ? <LoadFailed error={error} retry={retry} /> : <Notice>{t('loading')}</Notice>
}

export function LoadFailed({ error, retry }: Props): ReactNode {
  const t = useTranslations('common')
  if (!error) return null
  return (
    <Notice tone="failed" className="flex flex-wrap items-center justify-between gap-2">
      {error instanceof Refused ? error.message : t('noAnswer')}
      <Button small className="text-ink" onClick={() => retry()}>
        {t('retry')}
      </Button>
    </Notice>
  )
}
