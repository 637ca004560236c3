'use client'

import type { ReactNode } from 'react'
import { useTranslations } from 'use-intl'
import { pauseProjectAction } from '@/app/actions/projects'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { Section } from './section'
import { useChange } from './use-change'

export function Pause({ project, paused }: { project: string; paused: boolean }): ReactNode {
  const t = useTranslations('settings.pause')
  const { run, busy, error } = useChange(pauseProjectAction)
  return (
    <Section title={t('title')} about={t('about')}>
      <Notice tone="needed">{paused && t('paused')}</Notice>
      <Notice tone="failed">{error}</Notice>
      <Button busy={busy} className="self-start" onClick={() => run({ project, paused: !paused })}>
        {t(paused ? 'resume' : 'pause')}
      </Button>
    </Section>
  )
}
