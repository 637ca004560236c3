import type { ReactNode } from 'react'
import { queryValue, type WithQuery } from '@/app/(auth)/query'
import { view } from '@/app/doors/viewer'
import { PasswordForm } from '@/components/people/password-form'
import { SignOnLink } from '@/components/sign-on/sign-on-settings'
import { viewSelf } from '@/lib/people/instance-admins'

export default async function PasswordPage(props: WithQuery): Promise<ReactNode> {
  const { email } = await view(viewSelf, {})
  return (
    <>
      <PasswordForm email={email} />
      <SignOnLink error={await queryValue(props, 'error')} />
    </>
  )
}
