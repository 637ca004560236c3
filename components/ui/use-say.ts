import { use } from 'react'
import { useLocale } from 'use-intl'
import { asWritten, type Say, sayIn } from '@/messages/say'

let inChinese: Promise<Say> | undefined

/** The sentences are a script of their own, which only a Chinese reader's browser fetches. */
export function useSay(): Say {
  const locale = useLocale()
  if (locale === 'en') return asWritten
  inChinese ??= sayIn(locale)
  return use(inChinese)
}
