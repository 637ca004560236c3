import type { ReactNode } from 'react'
import { view } from '@/app/doors/viewer'
import { PasswordForm } from '@/components/people/password-form'
import { viewSelf } from '@/lib/people/instance-admins'

export default async function PasswordPage(): Promise<ReactNode> {
  const { email } = await view(viewSelf, {})
  return <PasswordForm email={email} />
}
