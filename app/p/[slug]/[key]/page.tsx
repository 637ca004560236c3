import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { view } from '@/app/doors/viewer'
import { CardPage } from '@/components/card/card-page'
import { RequirementPage } from '@/components/requirement/requirement-page'
import { Words } from '@/components/ui/words'
import { viewCard } from '@/lib/views/view-card'
import { viewRequirement } from '@/lib/views/view-requirement'

type Props = { params: Promise<{ slug: string; key: string }> }

const SHARED = ['subject', 'card', 'decision', 'run', 'board', 'blocked', 'merges'] as const

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: (await params).key.toUpperCase() }
}

export default async function SubjectPage({ params }: Props): Promise<ReactNode> {
  const { slug: project, key: asked } = await params
  const key = asked.toUpperCase()
  if (!/^[RT]-\d{1,10}$/.test(key)) notFound()
  return key.startsWith('T') ? (
    <Words of={[...SHARED, 'diff', 'forges']}>
      <CardPage key={key} rendered={await view(viewCard, { project, card: key })} />
    </Words>
  ) : (
    <Words of={[...SHARED, 'requirement', 'filing']}>
      <RequirementPage
        key={key}
        rendered={await view(viewRequirement, { project, requirement: key })}
      />
    </Words>
  )
}
