import { createTranslator } from 'use-intl/core'
import zodChinese from 'zod/v4/locales/zh-CN.js'
import { describeIssues, type InvalidInput, type Values } from '@/lib/failure'
import failures from './failures.json'

const SENTENCES = new Map(Object.entries(failures))

export function sentenceInChinese(english: string, values: Values): string | undefined {
  const sentence = SENTENCES.get(english)
  if (!sentence) return undefined
  return createTranslator({ locale: 'zh-CN', messages: { sentence } })('sentence', values)
}

/** A message that a schema gives itself wins over zod's locale, so it is looked up. */
export function issuesInChinese({ issuesIn }: InvalidInput): string {
  const issues = issuesIn(zodChinese().localeError).map((issue) => ({
    ...issue,
    message: SENTENCES.get(issue.message) ?? issue.message,
  }))
  return describeIssues({ issues })
}
