import type { ReactNode } from 'react'
import type { PageProps } from '@/app/doors/address'
import { view } from '@/app/doors/viewer'
import { RuleList } from '@/components/rules/rule-list'
import { viewProject } from '@/lib/projects/access'
import { viewRules } from '@/lib/rulesets/view-rules'

export default async function RulesPage({ params }: PageProps): Promise<ReactNode> {
  const { slug: project, role } = await view(viewProject, (await params).slug)
  const rules = await view(viewRules, { project })
  return <RuleList {...rules} project={project} mayPropose={role !== 'viewer'} />
}
