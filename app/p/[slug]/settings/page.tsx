import type { ReactNode } from 'react'
import { ForgeSettings } from '@/components/forges/forge-settings'
import { NameForm, RepositoryForm } from '@/components/settings/repository'
import { shownSettings, type WithSlug } from './shown'

export default async function RepositoryPage(props: WithSlug): Promise<ReactNode> {
  const shown = await shownSettings(props)
  return (
    <>
      <NameForm {...shown} />
      <RepositoryForm {...shown} />
      <ForgeSettings project={shown.slug} />
    </>
  )
}
