import { clsx } from 'clsx'
import { ChevronRight } from 'lucide-react'
import { type ReactNode, useState } from 'react'

type Props = {
  summary: ReactNode
  aside?: ReactNode
  /** It is open while this holds, until the person toggles it or takes to reading in it. */
  opens?: boolean
  className?: string
  children: ReactNode
}

/** One line until it is opened. Unlike `<details>`, it draws and fetches nothing before that. */
export function Fold({ summary, aside, opens = false, className, children }: Props): ReactNode {
  const [chosen, setChosen] = useState<boolean>()
  const isOpen = chosen ?? opens
  const keepOpen = (): void => setChosen(true)
  return (
    <div className={className}>
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={() => setChosen(!isOpen)}
        className="flex w-full items-start gap-1 py-1.5 text-left"
      >
        <ChevronRight size={14} className={clsx('mt-[3px] shrink-0', isOpen && 'rotate-90')} />
        <span className="flex min-w-0 grow flex-wrap items-center gap-x-2 gap-y-1">{summary}</span>
        {aside && <span className="shrink-0 pl-1 text-quiet">{aside}</span>}
      </button>
      {isOpen && (
        <div
          className="space-y-2 pb-2.5 pl-[18px]"
          onPointerDownCapture={keepOpen}
          onFocusCapture={keepOpen}
          onWheelCapture={keepOpen}
        >
          {children}
        </div>
      )}
    </div>
  )
}
