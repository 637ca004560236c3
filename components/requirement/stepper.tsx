import { Check } from 'lucide-react'
import type { ReactNode } from 'react'
import { useTranslations } from 'use-intl'
import { isActive } from '@/components/run/run'
import { Badge } from '@/components/ui/badge'
import type { Step } from '@/lib/views/read-ceremony'
import type { RequirementView } from '@/lib/views/view-requirement'

/** The step that it is at. One that has ended is at none. */
export function stepOf({
  requirement: { state },
  ceremony,
  decisions,
  runs,
}: RequirementView): Step | null {
  const open = decisions.filter((each) => each.state === 'open').map(({ content }) => content)
  const waitsFor = (kind: string) => open.some((content) => content.kind === kind)
  if (state === 'done' || state === 'cancelled') return null
  if (state === 'draft') return 'filed'
  if (ceremony.steps.includes('release'))
    return state === 'delivering' || waitsFor('release') ? 'signRelease' : 'release'
  if (state === 'delivering') return 'delivery'
  if (waitsFor('plan')) return 'signPlan'
  if (state === 'analysing') return waitsFor('spec') ? 'signSpec' : 'spec'
  const isReviewed =
    runs.some((run) => run.stage === 'plan_review' && isActive(run)) ||
    open.some((content) => content.kind === 'escalation' && content.cause === 'design')
  return isReviewed ? 'review' : 'plan'
}

export function Stepper(view: RequirementView): ReactNode {
  const t = useTranslations('requirement.steps')
  const { requirement, ceremony, decisions } = view
  const step = stepOf(view)
  const at = step ? ceremony.steps.indexOf(step) : Infinity
  const needsPerson = decisions.some(({ state }) => state === 'open')
  if (requirement.state === 'cancelled') return null
  return (
    <ol
      aria-label={t('label')}
      className="flex flex-wrap items-center gap-x-1.5 gap-y-1 text-quiet"
    >
      {ceremony.steps.map((each, index) => (
        <li
          key={each}
          aria-current={index === at ? 'step' : undefined}
          className="flex items-center gap-1.5 not-first:before:w-2 not-first:before:border-edge/50 not-first:before:border-t sm:not-first:before:w-5"
        >
          {index < at && (
            <Badge tone="verified">
              <Check /> {t(`done.${each}`)}
            </Badge>
          )}
          {index === at && (
            <Badge tone={needsPerson ? 'needed' : each === 'filed' ? 'neutral' : 'working'}>
              {t(`open.${each}`)}
            </Badge>
          )}
          {index > at && t(`open.${each}`)}
        </li>
      ))}
    </ol>
  )
}
