import { join } from 'node:path/posix'
import { digestOf } from '@/lib/digest'
import { withinTimeLimit } from '@/lib/rules/time-limit'
import { splitPermission } from '@/lib/rulesets/deny-list'
import { SETTINGS } from '@/lib/rulesets/layout'
import type { Ruleset } from '@/lib/rulesets/ruleset'
import type { RulesetFiles } from '@/lib/rulesets/ruleset-files'
import { isListed } from '@/lib/scope/access'
import { isDeniedBy } from '@/lib/scope/judge-command'
import { folderOf } from '@/lib/scope/path'
import { callsIn, readingsOf } from '@/lib/scope/shell'

export const HOOK_EVENTS = ['PreToolUse', 'PostToolUse', 'Stop'] as const
export type HookEvent = (typeof HOOK_EVENTS)[number]

export type Hook = {
  event: HookEvent
  /** The board's tools that its matcher covers. */
  tools: string[]
  /** A line for the shell. It expects CLAUDE_PROJECT_DIR to name the worktree. */
  command: string
  timeoutSeconds: number
  /** Its `if`, such as `Bash(git *)`. */
  condition?: string
}

export const CLAUDE_NAMES: Record<string, string> = {
  read_file: 'Read',
  write_file: 'Write',
  edit_file: 'Edit',
  run_command: 'Bash',
  search: 'Grep',
  list_files: 'Glob',
}

const PROJECT =
  /\$\{?CLAUDE_PROJECT_DIR(:-[^}]*)?\}?[\\"']*\/|\$\(git rev-parse --show-toplevel\)[\\"']*\//g
const SCRIPT = /\.(sh|bash|py|rb|pl|[cm]?[jt]s)$/

/** A matcher of plain names is a list of exact names. Any other is a regular expression. */
export function toolsMatching(matcher: string): string[] {
  const matches = (name: string) => {
    if (matcher === '' || matcher === '*') return true
    if (/^[\w|, -]+$/.test(matcher)) return matcher.split(/[|, ]+/).includes(name)
    try {
      return withinTimeLimit(() => new RegExp(matcher).test(name))
    } catch {
      return false
    }
  }
  return Object.entries(CLAUDE_NAMES).flatMap(([tool, name]) => (matches(name) ? tool : []))
}

/** The hooks to run for one of the board's tools. Without its input, no `if` rules one out. */
export function hooksFor(
  { hooks }: Pick<Ruleset, 'hooks'>,
  event: HookEvent,
  tool = '',
  input?: Record<string, unknown>,
): Hook[] {
  const byCommand = hooks
    .filter((hook) => hook.event === event && (event === 'Stop' || hook.tools.includes(tool)))
    .filter(({ condition }) => !condition || !input || meets(condition, input))
    .map((hook) => [hook.command, hook] as const)
  return [...new Map(byCommand).values()]
}

function meets(condition: string, { command, path }: Record<string, unknown>): boolean {
  const { list, pattern } = splitPermission(condition)
  if (!list) return true
  if (list !== 'commands')
    return typeof path === 'string' && isListed([pattern.replace(/^\.\//, '')], path)
  if (typeof command !== 'string') return false
  const readings = callsIn(command)?.flatMap(({ words }) => readingsOf(words))
  return readings?.some((words) => isDeniedBy(words.join(' '), pattern)) ?? true
}

/** What an admin trusts: the hooks and the text of their scripts. Null when there is no hook. */
export function hooksDigest({
  hooks,
  hookFiles,
}: Pick<Ruleset, 'hooks' | 'hookFiles'>): string | null {
  return hooks.length > 0 ? digestOf({ hooks, hookFiles }) : null
}

/** All of .claude/hooks, and the scripts elsewhere that the settings or those files call. */
export function hookFilesOf(files: RulesetFiles): RulesetFiles {
  const entries = Object.entries(files)
  const isInside = (path: string) => path.startsWith('.claude/hooks/')
  const callers = entries.filter(([path]) => path === SETTINGS || isInside(path))
  const named = new Set(callers.flatMap(([path, text]) => scriptsNamedIn(path, text)))
  return Object.fromEntries(entries.filter(([path]) => isInside(path) || named.has(path)))
}

/** Paths that may be scripts which this file calls. Most of them name nothing. */
export function scriptsNamedIn(path: string, text: string): string[] {
  if (path.endsWith('.md')) return []
  const commands = text.match(/"command"\s*:\s*"(\\.|[^"\\])*"|"args"\s*:\s*\[[^\]]*\]/g) ?? []
  const calling = path === SETTINGS ? commands.join('\n') : text.replace(/^\s*(#|\/\/).*/gm, '')
  return (calling.replace(PROJECT, ' ./').match(/[\w@./-]+/g) ?? []).flatMap((word) => {
    const isProgram = SCRIPT.test(word) || /\/[\w-]+$/.test(word)
    if (!isProgram || (path !== SETTINGS && !/^\.\.?\//.test(word))) return []
    return [join(word), join(folderOf(path), word)]
  })
}
