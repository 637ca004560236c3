import type { ReactNode } from 'react'
import { ButtonLink } from '@/components/ui/button'
import { translations } from '@/messages/server'
import { Heading } from './heading'

export async function DeadLink({ children }: { children: ReactNode }): Promise<ReactNode> {
  const t = await translations('people')
  return (
    <>
      <Heading title={t('deadLink')}>{children}</Heading>
      <ButtonLink href="/">{t('toBoard')}</ButtonLink>
    </>
  )
}
