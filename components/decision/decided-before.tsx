import { useSearchParams } from 'next/navigation'
import type { ReactNode } from 'react'
import { useTranslations } from 'use-intl'
import { Notice } from '@/components/ui/notice'

/** After a verdict the next page looks much like the last, so it says that it is another. */
export function DecidedBefore(): ReactNode {
  const t = useTranslations('decision')
  const key = useSearchParams()
    .get('after')
    ?.match(/^[RT]-\d+$/)?.[0]
  return <Notice tone="verified">{key && t('next', { key })}</Notice>
}
