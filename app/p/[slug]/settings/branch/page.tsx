import type { ReactNode } from 'react'
import { titled } from '@/app/doors/title'
import { view } from '@/app/doors/viewer'
import type { WithSlug } from '@/app/p/[slug]/settings/shown'
import { Health } from '@/components/settings/health'
import { ButtonLink } from '@/components/ui/button'
import { viewProject } from '@/lib/projects/access'
import { viewHealth } from '@/lib/projects/view-health'
import { translations } from '@/messages/server'

export const generateMetadata = titled('settings', (t) => t('pages.branch'))

export default async function BranchPage({ params }: WithSlug): Promise<ReactNode> {
  const { slug, role } = await view(viewProject, (await params).slug)
  const health = await view(viewHealth, { project: slug })
  const t = await translations('settings')
  return (
    <Health project={slug} health={health} mayRun={role !== 'viewer'}>
      <ButtonLink href={`/p/${slug}`} variant={health.state === 'red' ? 'plain' : 'primary'}>
        {t('health.toBoard')}
      </ButtonLink>
      {role === 'admin' && (
        <ButtonLink href={`/p/${slug}/settings/checks`}>{t('health.edit')}</ButtonLink>
      )}
    </Health>
  )
}
