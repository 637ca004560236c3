'use client'

import type { ReactNode } from 'react'
import { useTranslations } from 'use-intl'
import { useView } from '@/components/subject/use-view'
import { Viewing } from '@/components/subject/viewer'
import { Notice } from '@/components/ui/notice'
import type { DecisionAlone } from '@/lib/views/view-decision'
import { DecisionPanel } from './decision-panel'

type Props = { project: string; id: number; onDone: () => void }

/** A decision away from its page. It keeps itself up to date, and needs the words `decision`. */
export function DecisionForm({ project, id, onDone }: Props): ReactNode {
  const t = useTranslations('common')
  const { view, error } = useView<DecisionAlone>(`/projects/${project}/decisions/${id}`, {
    viewer: ({ viewer }) => viewer,
    subjects: ({ decision: { subject } }) => (subject === project ? undefined : [subject]),
  })
  if (!view)
    return <Notice tone={error ? 'failed' : 'neutral'}>{error?.message ?? t('loading')}</Notice>
  return (
    <Viewing value={{ ...view.viewer, subject: view.decision.subject }}>
      <DecisionPanel key={id} decision={view.decision} onDone={onDone} />
    </Viewing>
  )
}
