import stripJsonComments from 'strip-json-comments'
import { z } from 'zod'
import { type Denied, parseDenied } from '@/lib/rulesets/deny-list'
import type { Problem } from '@/lib/rulesets/front-matter'
import { HOOK_EVENTS, type Hook, toolsMatching } from '@/lib/rulesets/hooks'
import { SETTINGS, type Skipped } from '@/lib/rulesets/layout'
import { parseYaml } from '@/lib/rulesets/yaml'

const MAX_HOOK_SECONDS = 600

const Handler = z.looseObject({
  type: z.string().default('command'),
  command: z.string().optional(),
  args: z.array(z.string()).optional(),
  timeout: z.number().positive().default(60),
  if: z.string().optional(),
  async: z.boolean().optional(),
})

const Groups = z.array(
  z.object({ matcher: z.string().max(200).default(''), hooks: z.array(Handler) }),
)

const Settings = z.looseObject({
  permissions: z.looseObject({ deny: z.array(z.string()).default([]) }).prefault({}),
  hooks: z
    .looseObject({
      PreToolUse: Groups.optional(),
      PostToolUse: Groups.optional(),
      Stop: Groups.optional(),
    })
    .default({}),
  disableAllHooks: z.boolean().optional(),
})
type Settings = z.infer<typeof Settings>

type Taken = { hooks: Hook[]; denied: Denied; problems: Problem[]; skipped: Skipped[] }

/** Takes the deny list and the hooks from .claude/settings.json. */
export function parseSettings(text = '{}'): Taken {
  const parsed = parseYaml(Settings, SETTINGS, stripJsonComments(text).replaceAll('\t', ' '))
  // To go on without a deny list that the team believes in would be worse than to stop.
  if ('problem' in parsed) {
    return { hooks: [], denied: parseDenied([], () => {}), problems: [parsed.problem], skipped: [] }
  }
  const skipped: Skipped[] = []
  const skip = (reason: string) => void skipped.push({ path: SETTINGS, reason })
  const {
    permissions,
    hooks: _hooks,
    disableAllHooks: _off,
    $schema: _schema,
    ...others
  } = parsed.value
  const { deny, ...unused } = permissions
  for (const key of Object.keys(others)) skip(`"${key}" is a setting of Claude Code alone`)
  for (const key of Object.keys(unused)) {
    skip(`"permissions.${key}" is not used: the card and the role say what an agent may do`)
  }
  return {
    denied: parseDenied(deny, skip),
    hooks: hooksOf(parsed.value, skip),
    problems: [],
    skipped,
  }
}

function hooksOf({ hooks, disableAllHooks }: Settings, skip: (reason: string) => void): Hook[] {
  if (disableAllHooks) {
    skip('"disableAllHooks" is set, so no hook runs')
    return []
  }
  for (const event of Object.keys(hooks).filter((key) => !HOOK_EVENTS.some((own) => own === key))) {
    skip(`${event} hooks don't run: the board has only ${HOOK_EVENTS.join(', ')}`)
  }
  return HOOK_EVENTS.flatMap((event) =>
    (hooks[event] ?? []).flatMap(({ matcher, hooks: handlers }) =>
      handlers.flatMap(({ type, command, args, timeout, if: condition, async }): Hook | [] => {
        const tools = event === 'Stop' ? [] : toolsMatching(matcher)
        const refuse = (reason: string): [] => {
          skip(`A ${event} hook doesn't run: ${reason}`)
          return []
        }
        if (type !== 'command') return refuse(`its type is "${type}", and only commands run`)
        if (!command) return refuse('it has no command')
        if (async) return refuse(`${command} is meant for the background, where it decides nothing`)
        if (event !== 'Stop' && tools.length === 0)
          return refuse(`"${matcher}" matches no tool of the board`)
        const line = args ? [command, ...args].map(quote).join(' ') : command
        return {
          event,
          tools,
          command: line,
          timeoutSeconds: Math.min(timeout, MAX_HOOK_SECONDS),
          condition,
        }
      }),
    ),
  )
}

/** With `args` no shell reads the words, and only the project's folder is filled in. */
function quote(word: string): string {
  return `'${word.replaceAll("'", `'\\''`).replace(/\$\{CLAUDE_PROJECT_DIR\}/g, `'"$&"'`)}'`
}
