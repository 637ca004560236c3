import { basename } from 'node:path/posix'
import { z } from 'zod'
import { Stage } from '@/lib/db/generated/enums'
import { List, type Problem, parseMarkdown } from '@/lib/rulesets/front-matter'

const CLAUDE_TOOLS: Record<string, string> = {
  Read: 'read_file',
  Glob: 'list_files',
  LS: 'list_files',
  Grep: 'search',
  Write: 'write_file',
  Edit: 'edit_file',
  MultiEdit: 'edit_file',
  Bash: 'run_command',
  AskUserQuestion: 'ask',
}

const Fields = z.object({
  description: z.string().default(''),
  /** Without one, the role can serve at any stage. */
  stage: z.enum(Stage).optional(),
  model: z.string().default('sonnet'),
  effort: z.enum(['low', 'medium', 'high', 'xhigh', 'max']).optional(),
  /** Without a list, the role has all the tools that its stage allows. */
  tools: List.transform((names) => names.map((name) => CLAUDE_TOOLS[name] ?? name)).optional(),
  commands: List.optional(),
  readingBudget: z.int().min(1_000).default(12_000),
  contextLimit: z.int().min(8_000).max(900_000).default(150_000),
  knowledge: List.default([]),
  /** The role that reviews this one's work, in place of the workflow's. */
  handsTo: z.string().optional(),
  /** Who gets a card that doesn't say enough. */
  onRisk: z.enum(['designer', 'person']).default('designer'),
})

export type Role = z.infer<typeof Fields> & { name: string; path: string; body: string }

type Roles = { roles: Role[]; problems: Problem[]; skipped: { path: string; reason: string }[] }

/** Where two files have one name, the later source wins. */
const SOURCES = [
  { folder: '.claude/agents/', schema: Fields, ours: false },
  { folder: 'agents/roles/', schema: Fields.strict(), ours: true },
  { folder: '.countersign/roles/', schema: Fields.strict(), ours: true },
]

export function parseRoles(files: Record<string, string>): Roles {
  const roles = new Map<string, Role>()
  const problems: Problem[] = []
  const skipped: Roles['skipped'] = []
  for (const { folder, schema, ours } of SOURCES) {
    for (const [path, source] of markdownIn(files, folder)) {
      const parsed = parseMarkdown(schema, path, source)
      const name = basename(path, '.md')
      if ('value' in parsed) roles.set(name, { ...parsed.value, name, path })
      else if (ours) problems.push(parsed.problem)
      else skipped.push({ path, reason: parsed.problem.message })
    }
  }
  return { roles: [...roles.values()], problems, skipped }
}

export function servesAt(role: Role, stage: Stage): boolean {
  return (role.stage ?? stage) === stage
}

export function markdownIn(files: Record<string, string>, folder: string): [string, string][] {
  return Object.entries(files).filter(
    ([path]) => path.startsWith(folder) && path.endsWith('.md') && !/readme\.md$/i.test(path),
  )
}
