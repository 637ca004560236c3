'use client'

import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { useLanguage } from './use-language'

/** For the pages that have no account menu. */
export function LanguageSwitch(): ReactNode {
  const { value: current, options, onChange } = useLanguage()
  return (
    <div className="flex justify-center gap-1">
      {options.map(({ value, label }) => (
        <Button
          key={value}
          small
          variant={value === current ? 'plain' : 'ghost'}
          lang={value}
          aria-pressed={value === current}
          onClick={() => onChange(value)}
        >
          {label}
        </Button>
      ))}
    </div>
  )
}
