import { db } from '@/lib/db/client'
import type { Channel } from '@/lib/db/generated/client'
import type { Actor } from '@/lib/people/actor'
import { type InProject, viewProject } from '@/lib/projects/access'

export type ListedChannel = Pick<
  Channel,
  'id' | 'kind' | 'name' | 'host' | 'language' | 'types' | 'paused'
>

export async function listChannels(
  actor: Actor,
  input: InProject,
): Promise<{ items: ListedChannel[]; next: null }> {
  const project = await viewProject(actor, input.project, 'admin')
  const items = await db.channel.findMany({
    where: { projectId: project.id },
    select: {
      id: true,
      kind: true,
      name: true,
      host: true,
      language: true,
      types: true,
      paused: true,
    },
    orderBy: { id: 'asc' },
  })
  return { items, next: null }
}
