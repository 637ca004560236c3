import { lintSource } from '@secretlint/core'
import { secretLintProfiler } from '@secretlint/profiler'
import { rules } from '@secretlint/secretlint-rule-preset-recommend'
import type { Secret } from '@/lib/secrets/find-secrets'

// The profiler is always on and keeps every mark, so a server would grow and slow down for ever.
secretLintProfiler.mark = () => {}

const PREFIX = '@secretlint/secretlint-rule-'

// `postgres://app:app@db` is how people write a throwaway login.
const OPTIONS = { enableIDScanRule: true, allows: ['/://([^:]+):\\1@/'] }

const scanners = rules.flatMap((rule) =>
  // That rule would let a comment in the scanned text switch the scan off.
  rule.meta.type === 'scanner' && rule.meta.id !== `${PREFIX}filter-comments`
    ? { id: rule.meta.id, rule, options: OPTIONS, allowMessageIds: ['AWSAccountID'] }
    : [],
)

export async function lintSecrets(text: string): Promise<Secret[]> {
  const { messages } = await lintSource({
    // Under this name the npm rule also looks for `_authToken`, which any text may quote.
    source: { content: text, filePath: '.npmrc', contentType: 'text' },
    options: { config: { rules: scanners }, noPhysicFilePath: true },
  })
  return messages.flatMap(({ ruleId, messageId, range: [from, to], data }) => {
    // Some rules give the secret's length but the start of its label, so its value is looked up.
    const value = Object.values(data ?? {}).find((each) => typeof each === 'string')
    if (messageId === 'Npmrc_authToken' && !/^["']?[\w+/=.-]{16,}(?![\w(])/.test(value ?? ''))
      return []
    const start = value ? text.indexOf(value, from) : -1
    const range =
      value && start >= 0 ? { start, end: start + value.length } : { start: from, end: to }
    return { kind: `a secret (${ruleId.replace(PREFIX, '')})`, ...range }
  })
}
