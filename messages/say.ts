import type { Locale } from './locale'
import type { Group } from './zh-CN/sentences'

/** Puts what the board wrote and stored in English into the reader's language. */
export type Say = (text: string, group?: Group) => string

export const asWritten: Say = (text) => text

export async function sayIn(locale: Locale): Promise<Say> {
  return locale === 'en' ? asWritten : (await import('./zh-CN/sentences')).inChinese
}
