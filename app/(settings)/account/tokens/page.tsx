import type { ReactNode } from 'react'
import { titled } from '@/app/doors/title'
import { view } from '@/app/doors/viewer'
import { Tokens } from '@/components/people/tokens'
import { listTokens } from '@/lib/people/tokens'
import { listProjects } from '@/lib/projects/list-projects'

export const generateMetadata = titled('settings', (t) => t('pages.tokens'))

export default async function TokensPage(): Promise<ReactNode> {
  const [tokens, projects] = await Promise.all([view(listTokens, {}), view(listProjects, {})])
  return <Tokens tokens={tokens.items} projects={projects.items} />
}
