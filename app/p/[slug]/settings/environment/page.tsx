import type { ReactNode } from 'react'
import { EnvironmentForm, SecretsForm } from '@/components/settings/environment'
import { shownSettings, type WithSlug } from '../shown'

export default async function EnvironmentPage(props: WithSlug): Promise<ReactNode> {
  const shown = await shownSettings(props)
  return (
    <>
      <EnvironmentForm {...shown} />
      <SecretsForm {...shown} />
    </>
  )
}
