import type { ReactNode } from 'react'
import { Notice } from '@/components/ui/notice'
import { Panel } from '@/components/ui/panel'

export type SectionProps = { title: string; about?: ReactNode; children: ReactNode }

export function Section({ title, about, children }: SectionProps): ReactNode {
  return (
    <Panel flush aria-label={title} className="flex flex-col gap-4 p-4 sm:p-5">
      <div className="wrap-anywhere">
        <h2 className="font-semibold text-base">{title}</h2>
        {about && <p className="mt-0.5 text-quiet">{about}</p>}
      </div>
      {children}
    </Panel>
  )
}

export function Lines({ children }: { children: ReactNode }): ReactNode {
  return <ul className="-mb-2 empty:hidden">{children}</ul>
}

type LineProps = {
  title: ReactNode
  detail?: ReactNode
  error?: string
  below?: ReactNode
  children: ReactNode
}

/** One thing in a list, with its controls opposite. */
export function Line({ title, detail, error, below, children }: LineProps): ReactNode {
  return (
    <li className="flex flex-col gap-2 border-t py-2.5">
      <div className="flex flex-wrap items-center justify-between gap-2">
        <div className="wrap-anywhere min-w-0">
          <p className="font-medium">{title}</p>
          <p className="text-quiet text-xs">{detail}</p>
        </div>
        <div className="flex flex-wrap items-center gap-2">{children}</div>
      </div>
      <Notice tone="failed">{error}</Notice>
      {below}
    </li>
  )
}
