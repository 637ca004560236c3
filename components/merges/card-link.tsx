import Link from 'next/link'
import type { ReactNode } from 'react'
import { Title } from '@/components/subject/title'

type Props = { project: string; card: { key: string; title?: string } }

export function CardLink({ project, card: { key, title } }: Props): ReactNode {
  return (
    <span className="wrap-anywhere min-w-0">
      <Link href={`/p/${project}/${key}`} prefetch={false} className="link">
        {key}
      </Link>
      {title && (
        <>
          {' '}
          <Title>{title}</Title>
        </>
      )}
    </span>
  )
}
