import { headers } from 'next/headers'
import { createTranslator } from 'use-intl/core'
import { CATALOGUE, type Messages, type Namespace } from './catalogue'
import { type Locale, localeOf } from './locale'
import { type Say, sayIn } from './say'

export async function currentLocale(): Promise<Locale> {
  return localeOf(await headers())
}

export async function currentSay(): Promise<Say> {
  return sayIn(await currentLocale())
}

/** For server components. Client components call `useTranslations`, under `<Words>`. */
export async function translations<Name extends Namespace>(
  namespace: Name,
): Promise<ReturnType<typeof createTranslator<Messages, Name>>> {
  const locale = await currentLocale()
  return createTranslator<Messages, Name>({ locale, namespace, messages: CATALOGUE[locale] })
}
