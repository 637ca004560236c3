import type { ReactNode } from 'react'
import { Plain } from '@/components/subject/plain'

/** A text exactly as it is. */
export function Source({ children }: { children: string }): ReactNode {
  return (
    <pre className="wrap-anywhere whitespace-pre-wrap rounded-md bg-soft p-3 text-xs">
      <Plain>{children}</Plain>
    </pre>
  )
}

export function Path({ children }: { children: string }): ReactNode {
  return (
    <code className="wrap-anywhere text-xs">
      <Plain>{children}</Plain>
    </code>
  )
}
