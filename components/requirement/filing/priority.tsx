import type { ReactNode } from 'react'
import { useTranslations } from 'use-intl'
import { Select } from '@/components/ui/field'

const PRIORITIES = [10, 5, 0, -5]

type Props = { value: number; onChange: (priority: number) => void }

export function usePriorities(value: number): { value: string; label: string }[] {
  const t = useTranslations('filing.priority')
  // Through the API a priority can be any number.
  return [...new Set([...PRIORITIES, value])]
    .sort((a, b) => b - a)
    .map((priority) => ({
      value: String(priority),
      label: t('name', { key: `p${priority}`.replace('-', '_'), priority }),
    }))
}

export function PrioritySelect({ value, onChange }: Props): ReactNode {
  return (
    <Select value={value} onChange={({ target }) => onChange(Number(target.value))}>
      {usePriorities(value).map(({ value, label }) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </Select>
  )
}
