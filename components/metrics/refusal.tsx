import type { ReactNode } from 'react'
import { ButtonLink } from '@/components/ui/button'
import { Empty } from '@/components/ui/empty'
import { translations } from '@/messages/server'

type Props = { project: string; refusal: string }

export async function Refusal({ project, refusal }: Props): Promise<ReactNode> {
  const t = await translations('metrics')
  const back = <ButtonLink href={`/p/${project}/metrics`}>{t('refusal.back')}</ButtonLink>
  return (
    <Empty title={t('refusal.title')} action={back}>
      {refusal}
    </Empty>
  )
}
