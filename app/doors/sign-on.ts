import { cookies, headers } from 'next/headers'
import { redirect } from 'next/navigation'
import type { Browser, Leg } from '@/lib/people/sign-on/sign-on'

/** The provider sends a browser back to the address that it was given, so both legs need the same. */
export async function currentBrowser(): Promise<Browser> {
  const given = new Headers(await headers())
  const origin = process.env.COUNTERSIGN_URL || `http://${given.get('host')}`
  return { origin, headers: given }
}

export async function follow({ location, cookies: given }: Leg): Promise<never> {
  const secure = process.env.COUNTERSIGN_URL?.startsWith('https:')
  const jar = await cookies()
  for (const cookie of given) jar.set({ ...cookie, secure, httpOnly: true, sameSite: 'lax' })
  redirect(location)
}
