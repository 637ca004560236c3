import type { ReactNode } from 'react'
import { Shell } from '@/components/shell/shell'

type Props = { params: Promise<{ slug: string }>; children: ReactNode }

export default async function ProjectLayout({ params, children }: Props): Promise<ReactNode> {
  return <Shell project={(await params).slug}>{children}</Shell>
}
