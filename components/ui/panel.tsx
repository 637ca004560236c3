import { clsx } from 'clsx'
import type { ComponentProps, ReactNode } from 'react'

type Props = Omit<ComponentProps<'section'>, 'title'> & {
  title?: ReactNode
  /** Shown opposite the title. */
  aside?: ReactNode
  /** A person is needed here. */
  needed?: boolean
  /** No padding, for content that runs to the edge. */
  flush?: boolean
}

export function Panel({
  title,
  aside,
  needed,
  flush,
  className,
  children,
  ...props
}: Props): ReactNode {
  return (
    <section
      className={clsx(
        'min-w-0 rounded-lg border bg-panel',
        needed && 'border-amber-line',
        !flush && 'p-3.5',
        className,
      )}
      {...props}
    >
      {title && (
        <div className={clsx('mb-2 flex items-center justify-between gap-2', flush && 'm-3.5')}>
          <h2 className="font-semibold text-quiet text-xs">{title}</h2>
          {aside}
        </div>
      )}
      {children}
    </section>
  )
}
