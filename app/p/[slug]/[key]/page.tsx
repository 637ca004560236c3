import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { view } from '@/app/doors/viewer'
import { CardPage } from '@/components/card/card-page'
import { Words } from '@/components/ui/words'
import { viewCard } from '@/lib/views/view-card'

type Props = { params: Promise<{ slug: string; key: string }> }

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: (await params).key.toUpperCase() }
}

export default async function SubjectPage({ params }: Props): Promise<ReactNode> {
  const { slug: project, key: asked } = await params
  const key = asked.toUpperCase()
  if (!/^T-\d{1,10}$/.test(key)) notFound()
  return (
    <Words of={['subject', 'card', 'decision', 'diff', 'run', 'board', 'blocked']}>
      <CardPage key={key} rendered={await view(viewCard, { project, card: key })} />
    </Words>
  )
}
