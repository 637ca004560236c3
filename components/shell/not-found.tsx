import type { ReactNode } from 'react'
import { ButtonLink } from '@/components/ui/button'
import { Empty } from '@/components/ui/empty'
import { translations } from '@/messages/server'

export async function NotFound(): Promise<ReactNode> {
  const t = await translations('shell')
  return (
    <Empty
      title={t('notFound.title')}
      action={<ButtonLink href="/">{t('notFound.home')}</ButtonLink>}
    >
      {t('notFound.body')}
    </Empty>
  )
}
