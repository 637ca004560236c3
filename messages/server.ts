import { cookies, headers } from 'next/headers'
import { createTranslator } from 'use-intl/core'
import { CATALOGUE, type Locale, type Messages, type Namespace } from './catalogue'

const isLocale = (name: string): name is Locale => Object.hasOwn(CATALOGUE, name)
const LOCALES = Object.keys(CATALOGUE).filter(isLocale)

/** The language that the person chose, or else the first of the browser's that there is. */
export async function currentLocale(): Promise<Locale> {
  const chosen = (await cookies()).get('locale')?.value ?? ''
  const accepted = (await headers()).get('accept-language')?.split(',') ?? []
  const [match] = [chosen, ...accepted].flatMap((tag) =>
    LOCALES.filter((locale) => tag.trim().startsWith(locale.slice(0, 2))),
  )
  return match ?? 'en'
}

/** For server components. Client components call `useTranslations`, under `<Words>`. */
export async function translations<Name extends Namespace>(
  namespace: Name,
): Promise<ReturnType<typeof createTranslator<Messages, Name>>> {
  const locale = await currentLocale()
  return createTranslator<Messages, Name>({ locale, namespace, messages: CATALOGUE[locale] })
}
