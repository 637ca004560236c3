import type { ReactNode } from 'react'

type Props = { title: ReactNode; action?: ReactNode; children?: ReactNode }

/** Says what is happening, and what to do next. */
export function Empty({ title, action, children }: Props): ReactNode {
  return (
    <div className="mx-auto flex max-w-md flex-col items-center gap-1.5 px-4 py-14 text-center">
      <h2 className="font-semibold text-base">{title}</h2>
      {children && <p className="text-quiet">{children}</p>}
      {action && <div className="mt-3 flex flex-wrap justify-center gap-2">{action}</div>}
    </div>
  )
}
