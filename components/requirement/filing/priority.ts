import { useTranslations } from 'use-intl'

const PRIORITIES = [10, 5, 0, -5]

export function usePriorityName(): (priority: number) => string {
  const t = useTranslations('filing.priority')
  return (priority) => t('name', { key: `p${priority}`.replace('-', '_'), priority })
}

export function usePriorities(current: number): { value: string; label: string }[] {
  const nameOf = usePriorityName()
  // Through the API a priority can be any number.
  return [...new Set([...PRIORITIES, current])]
    .sort((a, b) => b - a)
    .map((priority) => ({ value: String(priority), label: nameOf(priority) }))
}
