import type { Ruleset } from '@/lib/rulesets/ruleset'
import type { Environment } from '@/lib/sandbox/environment'
import { isHidden } from '@/lib/scope/access'
import { redact } from '@/lib/secrets/redact'
import { storable } from '@/lib/text'
import type { Project } from './project'
import { secretsOf } from './secrets'

/** What a project's commands are given, and what is kept from agents, logs and pages. */
export type Surroundings = {
  environment: Environment
  /** The values of its test secrets. */
  known: string[]
  isHidden(path: string): boolean
  redact(text: string): Promise<string>
}

export async function surroundingsOf(project: Project, ruleset: Ruleset): Promise<Surroundings> {
  const { environment, limits } = project.settings
  const { variables } = await secretsOf(project)
  const known = Object.values(variables)
  return {
    environment: {
      ...environment,
      variables: { ...environment.variables, ...variables },
      trustedHosts: project.trustedHosts,
    },
    known,
    isHidden: (path) => isHidden(path, { ruleset, limits }),
    redact: async (text) => storable(await redact(text, { limits, known })),
  }
}
