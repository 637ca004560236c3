import type { ReactNode } from 'react'
import { titled } from '@/app/doors/title'
import { LimitsForm } from '@/components/settings/limits'
import { shownSettings, type WithSlug } from '../shown'

export const generateMetadata = titled('settings', (t) => t('pages.limits'))

export default async function LimitsPage(props: WithSlug): Promise<ReactNode> {
  return <LimitsForm {...(await shownSettings(props))} />
}
