'use client'

import { useLinkStatus } from 'next/link'
import type { ReactNode } from 'react'

/** Inside a link, it shows a line along the top of the window while the link's page is on its way. */
export function Pending(): ReactNode {
  if (!useLinkStatus().pending) return null
  return <span className="fixed inset-x-0 top-0 z-50 h-0.5 bg-blue motion-safe:animate-pulse" />
}
