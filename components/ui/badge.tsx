import { clsx } from 'clsx'
import type { ComponentProps, ReactNode } from 'react'

/** What each colour means. A colour always comes with words. */
export const TONES = {
  needed: 'bg-amber-soft text-amber',
  working: 'bg-blue-soft text-blue',
  verified: 'bg-green-soft text-green',
  failed: 'bg-red-soft text-red',
  neutral: 'bg-soft text-quiet',
}
export type Tone = keyof typeof TONES

export function Badge({
  tone = 'neutral',
  dot = tone === 'working',
  className,
  children,
  ...props
}: { tone?: Tone; dot?: boolean } & ComponentProps<'span'>): ReactNode {
  return (
    <span
      className={clsx(
        'inline-flex max-w-full items-center gap-1 rounded-[5px] px-1.5 py-px font-medium text-xs',
        TONES[tone],
        className,
      )}
      {...props}
    >
      {dot && <span className="size-2 shrink-0 rounded-full bg-current" />}
      <span className="truncate [&>svg]:inline [&>svg]:size-3">{children}</span>
    </span>
  )
}
