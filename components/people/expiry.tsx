import type { ReactNode } from 'react'
import { useTranslations } from 'use-intl'
import { Time } from '@/components/ui/time'

export function Expiry({ at }: { at: Date }): ReactNode {
  const t = useTranslations('people')
  return t.rich(at > new Date() ? 'expires' : 'expired', { time: () => <Time at={at} /> })
}
