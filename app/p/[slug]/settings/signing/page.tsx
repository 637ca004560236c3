import type { ReactNode } from 'react'
import { titled } from '@/app/doors/title'
import { LandingSettings } from '@/components/merges/landing-settings'
import { shownSettings, type WithSlug } from '../shown'

export const generateMetadata = titled('settings', (t) => t('pages.signing'))

export default async function SigningPage(props: WithSlug): Promise<ReactNode> {
  return <LandingSettings {...(await shownSettings(props))} />
}
