'use server'

import { redirect } from 'next/navigation'
import { z } from 'zod'
import { returnPath } from '@/app/(auth)/query'
import { action, openAction } from '@/app/doors/action'
import { signInBrowser, signOutBrowser } from '@/app/doors/browser'
import { NoInput } from '@/app/doors/endpoint'
import { AcceptInvitation, acceptInvitation, SignUp, signUp } from '@/lib/people/accept-invitation'
import { ChangePassword, changePassword } from '@/lib/people/change-password'
import { CloseAccount, closeAccount } from '@/lib/people/close-account'
import { ChangePerson, changePerson } from '@/lib/people/instance-admins'
import { Invite, invite, RevokeInvitation, revokeInvitation } from '@/lib/people/invitations'
import { ChangeMember, changeMember, RemoveMember, removeMember } from '@/lib/people/members'
import {
  CreateResetLink,
  createResetLink,
  ResetPassword,
  resetPassword,
} from '@/lib/people/reset-password'
import { SetUp, setUp } from '@/lib/people/set-up'
import { SignIn } from '@/lib/people/sign-in'
import { CreateToken, createToken, RevokeToken, revokeToken } from '@/lib/people/tokens'

export const signInAction = openAction(SignIn.extend({ next: z.string() }), async (input) => {
  await signInBrowser(input)
  redirect(returnPath(input.next))
})

export const signOutAction = openAction(NoInput, async () => {
  await signOutBrowser()
  redirect('/sign-in')
})

export const setUpAction = openAction(SetUp, async (input) => {
  await setUp(input)
  await signInBrowser(input)
  redirect('/')
})

export const signUpAction = openAction(SignUp, async (input) => {
  const { project } = await signUp(input)
  await signInBrowser(input)
  redirect(`/p/${project}`)
})

export const resetPasswordAction = openAction(ResetPassword, async (input) => {
  await signInBrowser({ ...input, ...(await resetPassword(input)) })
  redirect('/')
})

export const changePasswordAction = action(ChangePassword, async (actor, input) => {
  await signInBrowser({ ...input, ...(await changePassword(actor, input)) })
})

export const acceptInvitationAction = action(AcceptInvitation, acceptInvitation)
export const inviteAction = action(Invite, invite)
export const revokeInvitationAction = action(RevokeInvitation, revokeInvitation)
export const changeMemberAction = action(ChangeMember, changeMember)
export const removeMemberAction = action(RemoveMember, removeMember)
export const createTokenAction = action(CreateToken, createToken)
export const revokeTokenAction = action(RevokeToken, revokeToken)
export const changePersonAction = action(ChangePerson, changePerson)
export const createResetLinkAction = action(CreateResetLink, createResetLink)
export const closeAccountAction = action(CloseAccount, closeAccount)
