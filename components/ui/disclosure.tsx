import { ChevronRight } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'

type Props = ComponentProps<'details'> & { summary: ReactNode }

/** One line until it is opened. It needs no script, and the browser's own search finds into it. */
export function Disclosure({ summary, children, ...props }: Props): ReactNode {
  return (
    <details {...props}>
      <summary className="flex list-none items-start gap-1.5 py-2.5 [&::-webkit-details-marker]:hidden">
        <ChevronRight size={14} className="mt-[3px] shrink-0 [[open]>summary>&]:rotate-90" />
        <span className="wrap-anywhere flex min-w-0 grow flex-wrap items-center gap-x-2 gap-y-0.5">
          {summary}
        </span>
      </summary>
      <div className="space-y-3 pb-3 sm:pl-5">{children}</div>
    </details>
  )
}
