'use client'

import { type ReactNode, useEffect, useOptimistic } from 'react'
import { useTranslations } from 'use-intl'

/** A line along the top of the window, while the next page is on its way. */
export function PageProgress(): ReactNode {
  const t = useTranslations('common')
  // React takes it back when the navigation ends, however it ends.
  const [isPending, setPending] = useOptimistic(false)
  useEffect(() => {
    const start = (): void => setPending(true)
    addEventListener('navigating', start)
    return () => removeEventListener('navigating', start)
  }, [setPending])
  if (!isPending) return null
  return (
    <div
      role="progressbar"
      aria-label={t('loading')}
      className="fixed inset-x-0 top-0 z-50 h-[3px] origin-left bg-blue motion-safe:animate-creep"
    />
  )
}
