'use client'

import type { ReactNode } from 'react'
import { useSay } from '@/components/ui/use-say'
import { Plain } from './plain'

/** A card's title: as it was written, or in the reader's language if the board wrote it. */
export function Title({ children }: { children: string }): ReactNode {
  return <Plain>{useSay()(children, 'titles')}</Plain>
}
