import type { ReactNode } from 'react'
import { view } from '@/app/doors/viewer'
import { IssueImport } from '@/components/forges/issue-import'
import { ImportForm } from '@/components/imports/import-form'
import { Words } from '@/components/ui/words'
import { viewProject } from '@/lib/projects/access'
import type { WithSlug } from '../shown'

export default async function ImportPage({ params }: WithSlug): Promise<ReactNode> {
  const { slug } = await params
  await view((actor) => viewProject(actor, slug, 'member'), {})
  return (
    <Words of={['imports', 'forges']}>
      <ImportForm project={slug} />
      <IssueImport project={slug} />
    </Words>
  )
}
