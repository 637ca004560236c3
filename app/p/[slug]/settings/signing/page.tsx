import type { ReactNode } from 'react'
import { SigningForm } from '@/components/settings/signing'
import { shownSettings, type WithSlug } from '../shown'

export default async function SigningPage(props: WithSlug): Promise<ReactNode> {
  return <SigningForm {...(await shownSettings(props))} />
}
