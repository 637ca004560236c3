import type { ReactNode } from 'react'
import { LimitsForm } from '@/components/settings/limits'
import { shownSettings, type WithSlug } from '../shown'

export default async function LimitsPage(props: WithSlug): Promise<ReactNode> {
  return <LimitsForm {...(await shownSettings(props))} />
}
