import type { ReactNode } from 'react'
import { titled } from '@/app/doors/title'
import { view } from '@/app/doors/viewer'
import type { WithSlug } from '@/app/p/[slug]/settings/shown'
import { IssueImport } from '@/components/forges/issue-import'
import { ImportForm } from '@/components/imports/import-form'
import { Words } from '@/components/ui/words'
import { hasForge } from '@/lib/forges/has-forge'
import { viewProject } from '@/lib/projects/access'

export const generateMetadata = titled('settings', (t) => t('pages.import'))

export default async function ImportPage({ params }: WithSlug): Promise<ReactNode> {
  const { slug } = await params
  const { id } = await view((actor) => viewProject(actor, slug, 'member'), {})
  return (
    <Words of={['imports', 'forges']}>
      <ImportForm project={slug} />
      <IssueImport project={slug} hasForge={await hasForge(id)} />
    </Words>
  )
}
