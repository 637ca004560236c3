import { cookies, headers } from 'next/headers'
import { type Cookie, type SignIn, signIn, signOut } from '@/lib/people/sign-in'

export async function signInBrowser({ email, password }: SignIn): Promise<void> {
  await keep(await signIn({ email, password }, await headers()))
}

export async function signOutBrowser(): Promise<void> {
  await keep(await signOut(await headers()))
}

async function keep(given: Cookie[]): Promise<void> {
  // The browser's own word for how it reached the board holds behind any proxy.
  const secure = (await headers()).get('origin')?.startsWith('https:')
  const jar = await cookies()
  for (const cookie of given) jar.set({ ...cookie, secure, httpOnly: true, sameSite: 'lax' })
}
