export const LOCALES = ['en', 'zh-CN'] as const
export type Locale = (typeof LOCALES)[number]

/** The language that the person chose, or else the first of the browser's that there is. */
export function localeOf(headers: Pick<Headers, 'get'>): Locale {
  const chosen = headers.get('cookie')?.match(/(?:^|; *)locale=([^;]*)/)?.[1] ?? ''
  const accepted = headers.get('accept-language')?.split(',') ?? []
  const [match] = [chosen, ...accepted].flatMap((tag) =>
    LOCALES.filter((locale) => tag.trim().startsWith(locale.slice(0, 2))),
  )
  return match ?? 'en'
}
