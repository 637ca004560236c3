'use client'

import * as Radix from 'radix-ui/tabs'
import type { ReactNode } from 'react'

type Props = {
  label: string
  tabs: { value: string; label: ReactNode; content: ReactNode }[]
  value?: string
  onValueChange?: (value: string) => void
}

export function Tabs({ label, tabs, ...root }: Props): ReactNode {
  return (
    <Radix.Root defaultValue={tabs[0]?.value} {...root}>
      <Radix.List aria-label={label} className="mb-3 flex flex-wrap gap-1">
        {tabs.map((tab) => (
          <Radix.Trigger
            key={tab.value}
            value={tab.value}
            className="h-8 rounded-md px-2.5 text-quiet hover:text-ink aria-selected:bg-soft aria-selected:font-medium aria-selected:text-ink"
          >
            {tab.label}
          </Radix.Trigger>
        ))}
      </Radix.List>
      {tabs.map((tab) => (
        <Radix.Content key={tab.value} value={tab.value}>
          {tab.content}
        </Radix.Content>
      ))}
    </Radix.Root>
  )
}
