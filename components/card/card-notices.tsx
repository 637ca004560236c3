import Link from 'next/link'
import type { ReactNode } from 'react'
import { useTranslations } from 'use-intl'
import { Plain } from '@/components/subject/plain'
import { Prose } from '@/components/subject/prose'
import { useNames } from '@/components/subject/viewer'
import { Badge } from '@/components/ui/badge'
import { Notice } from '@/components/ui/notice'
import { Panel } from '@/components/ui/panel'
import { useSay } from '@/components/ui/use-say'
import type { CardView, ChangeView } from '@/lib/views/view-card'

export function CardNotices({ card: { blocked, closeReason, landed } }: CardView): ReactNode {
  const t = useTranslations()
  const say = useSay()
  return (
    <>
      {blocked && (
        <Notice tone="failed">
          <p className="whitespace-pre-wrap font-medium">
            {t(`blocked.${blocked.cause}.reason`, { detail: say(blocked.detail) })}
          </p>
          <p>{t(`blocked.${blocked.cause}.remedy`)}</p>
        </Notice>
      )}
      <Notice>
        {!landed && closeReason && t('card.cancelledBecause', { reason: say(closeReason) })}
      </Notice>
    </>
  )
}

export function Goal({ viewer, card, dependencies }: CardView): ReactNode {
  const say = useSay()
  const t = useTranslations('card')
  return (
    <div className="mb-1.5 space-y-1.5 text-quiet">
      <Prose>{card.kind === 'code' ? card.contract.goal : say(card.contract.goal)}</Prose>
      {dependencies.map(({ key, title, landed }) => (
        <p key={key}>
          {t('dependsOn')}{' '}
          <Link href={`/p/${viewer.project}/${key}`} prefetch={false} className="link">
            {key}
          </Link>{' '}
          {title}{' '}
          <Badge tone={landed ? 'verified' : 'neutral'}>{t(landed ? 'landed' : 'notLanded')}</Badge>
        </p>
      ))}
    </div>
  )
}

/** What the author says of the change, and the tests that the board saw it touch. */
export function Report({
  change: { report, evidence, authorId },
}: {
  change: ChangeView
}): ReactNode {
  const t = useTranslations('card.report')
  const names = useNames()
  const say = useSay()
  return (
    <Panel
      title={authorId ? t('by', { name: names([authorId]) }) : t('title')}
      className="space-y-2"
    >
      <Prose>{say(report.summary)}</Prose>
      {report.tested && (
        <p className="wrap-anywhere text-quiet">
          <Plain>{t('tested', { tested: report.tested })}</Plain>
        </p>
      )}
      {evidence?.touchedTests.map((test) => (
        <Notice key={test.path} tone="needed">
          {t('touchedTest', test)}
        </Notice>
      ))}
    </Panel>
  )
}
