import type { ReactNode } from 'react'
import { currentActor, view } from '@/app/doors/viewer'
import { Accounts } from '@/components/people/accounts'
import { SignOnSettings } from '@/components/sign-on/sign-on-settings'
import { listPeople } from '@/lib/people/instance-admins'

export default async function AccountsPage(): Promise<ReactNode> {
  const { items } = await view(listPeople, {})
  return (
    <>
      <Accounts people={items} self={(await currentActor()).id} />
      <SignOnSettings />
    </>
  )
}
