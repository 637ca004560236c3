import type { ReactNode } from 'react'
import { LandingSettings } from '@/components/merges/landing-settings'
import { SigningForm } from '@/components/settings/signing'
import { shownSettings, type WithSlug } from '../shown'

export default async function SigningPage(props: WithSlug): Promise<ReactNode> {
  const shown = await shownSettings(props)
  return (
    <>
      <SigningForm {...shown} />
      <LandingSettings {...shown} />
    </>
  )
}
