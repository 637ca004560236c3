import type { ReactNode } from 'react'
import { NameForm, RepositoryForm } from '@/components/settings/repository'
import { shownSettings, type WithSlug } from './shown'

export default async function RepositoryPage(props: WithSlug): Promise<ReactNode> {
  const shown = await shownSettings(props)
  return (
    <>
      <NameForm {...shown} />
      <RepositoryForm {...shown} />
    </>
  )
}
