import type { ReactNode } from 'react'

export function Heading({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="wrap-anywhere">
      <h1 className="font-semibold text-lg">{title}</h1>
      {children && <p className="mt-1 text-quiet">{children}</p>}
    </div>
  )
}
