import { en } from './en'

export type Messages = typeof en
export type Namespace = keyof Messages

/** Another language has the type `Messages`, so the compiler finds what it lacks. */
export const CATALOGUE = { en } satisfies Record<string, Messages>
export type Locale = keyof typeof CATALOGUE

declare module 'use-intl' {
  interface AppConfig {
    Locale: Locale
    Messages: Messages
  }
}
