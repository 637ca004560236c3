import Link from 'next/link'
import type { ReactNode } from 'react'
import { Plain } from '@/components/subject/plain'

type Props = { project: string; card: { key: string; title?: string } }

export function CardLink({ project, card: { key, title } }: Props): ReactNode {
  return (
    <span className="wrap-anywhere min-w-0">
      <Link href={`/p/${project}/${key}`} prefetch={false} className="link">
        {key}
      </Link>
      {title && <Plain>{` ${title}`}</Plain>}
    </span>
  )
}
