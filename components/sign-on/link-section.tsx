'use client'

import type { ReactNode } from 'react'
import { useTranslations } from 'use-intl'
import { linkAction, removeLinkAction } from '@/app/actions/sign-on'
import { Section } from '@/components/settings/section'
import { useChange } from '@/components/settings/use-change'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { SignOnError } from './sign-on-button'

type Props = { name: string; isLinked: boolean; error: string }

export function LinkSection({ name, isLinked, error: code }: Props): ReactNode {
  const t = useTranslations('signOn')
  const { run, busy, error } = useChange(isLinked ? removeLinkAction : linkAction)
  const state = isLinked ? 'linked' : 'unlinked'
  return (
    <Section title={t('title')} about={t(`${state}.about`, { name })}>
      {error ? <Notice tone="failed">{error}</Notice> : <SignOnError name={name} code={code} />}
      <Button busy={busy} onClick={() => run({})} className="self-start">
        {t(`${state}.change`, { name })}
      </Button>
    </Section>
  )
}
