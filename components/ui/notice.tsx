import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import { TONES, type Tone } from './badge'

type Props = { tone?: Tone; className?: string; children: ReactNode }

/** A sentence that a screen reader announces. Without children it shows nothing. */
export function Notice({ tone = 'neutral', className, children }: Props): ReactNode {
  if (!children) return null
  return (
    <div
      role={tone === 'failed' ? 'alert' : 'status'}
      className={clsx('wrap-anywhere rounded-md px-3 py-2', TONES[tone], className)}
    >
      {children}
    </div>
  )
}
