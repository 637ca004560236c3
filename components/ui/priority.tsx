import type { ReactNode } from 'react'
import { useTranslations } from 'use-intl'
import { Badge } from './badge'

const PRIORITIES = [10, 5, 0, -5]

function usePriorityName(): (priority: number) => string {
  const t = useTranslations('common.priority')
  return (priority) => t('name', { key: `p${priority}`.replace('-', '_'), priority })
}

export function usePriorities(current: number): { value: string; label: string }[] {
  const nameOf = usePriorityName()
  // Through the API a priority can be any number.
  return [...new Set([...PRIORITIES, current])]
    .sort((a, b) => b - a)
    .map((priority) => ({ value: String(priority), label: nameOf(priority) }))
}

export function PriorityBadge({ priority }: { priority: number }): ReactNode {
  const t = useTranslations('common.priority')
  return <Badge>{t('is', { name: usePriorityName()(priority) })}</Badge>
}
