'use client'

import type { ReactNode } from 'react'
import { useTranslations } from 'use-intl'
import { testModelsAction } from '@/app/actions/projects'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { Line, Lines, Section } from './section'
import { useChange } from './use-change'

export function ModelTest(): ReactNode {
  const t = useTranslations('settings.test')
  const { run, busy, error, result } = useChange(testModelsAction)
  const tests = busy || error ? [] : (result?.value.items ?? [])
  return (
    <Section title={t('title')} about={t('about')}>
      <Button busy={busy} onClick={() => run({})} className="self-start">
        {t(busy ? 'testing' : 'run')}
      </Button>
      <Notice tone="failed">{error}</Notice>
      <Lines>
        {tests.map(({ model, outcome, detail }) => (
          <Line
            key={model}
            title={<code>{model}</code>}
            detail={detail}
            error={outcome === 'works' ? undefined : t(`remedy.${outcome}`)}
          >
            <Badge role="status" tone={outcome === 'works' ? 'verified' : 'failed'}>
              {t(outcome === 'works' ? 'works' : 'fails')}
            </Badge>
          </Line>
        ))}
      </Lines>
    </Section>
  )
}
