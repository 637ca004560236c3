import { en } from './en'
import type { Locale } from './locale'
import { zhCN } from './zh-CN'

export type Messages = typeof en
export type Namespace = keyof Messages

/** Another language has the type `Messages`, so the compiler finds what it lacks. */
export const CATALOGUE: Record<Locale, Messages> = { en, 'zh-CN': zhCN }

declare module 'use-intl' {
  interface AppConfig {
    Locale: Locale
    Messages: Messages
  }
}
