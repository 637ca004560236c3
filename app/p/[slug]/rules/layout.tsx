import type { ReactNode } from 'react'
import { titled } from '@/app/doors/title'
import { view } from '@/app/doors/viewer'
import { RulesFrame } from '@/components/rules/rules-frame'
import { Words } from '@/components/ui/words'
import { viewProject } from '@/lib/projects/access'
import { viewRulesetStanding } from '@/lib/rulesets/view-rules'

export const generateMetadata = titled('rules', (t) => t('title'))

type Props = { params: Promise<{ slug: string }>; children: ReactNode }

export default async function RulesLayout({ params, children }: Props): Promise<ReactNode> {
  const { slug: project, role } = await view(viewProject, (await params).slug)
  const standing = await view(viewRulesetStanding, { project })
  return (
    <Words of={['rules']}>
      <RulesFrame project={project} standing={standing} mayPropose={role !== 'viewer'}>
        {children}
      </RulesFrame>
    </Words>
  )
}
