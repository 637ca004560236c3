import type { Db } from '@/lib/db/client'
import type { Requirement } from '@/lib/db/generated/client'
import { Failure } from '@/lib/failure'
import { InProject } from '@/lib/projects/access'
import { text } from '@/lib/text'

/** The part of a use case's input that names a requirement. */
export const OnRequirement = InProject.extend({ requirement: text(20).toUpperCase() })

export async function findRequirement(
  client: Db,
  projectId: string,
  key: string,
): Promise<Requirement> {
  const row = await client.requirement.findUnique({ where: { projectId_key: { projectId, key } } })
  if (row) return row
  throw new Failure('not_found', 'This project has no requirement {key}.', { key })
}

export function reloadRequirement(client: Db, id: number): Promise<Requirement> {
  return client.requirement.findUniqueOrThrow({ where: { id } })
}
