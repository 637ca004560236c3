import { callerOf } from '@/app/doors/caller'
import { type Endpoint, endpoint, NoInput } from '@/app/doors/endpoint'
import { streamProjects } from '@/lib/live/stream-projects'
import type { Actor } from '@/lib/people/actor'

function follow(actor: Actor, _: unknown, request: Request): Promise<Response> {
  return streamProjects(actor, callerOf(request))
}

export const liveEndpoints: Endpoint[] = [
  endpoint('GET /live', NoInput, follow, {
    summary: "Follow changed tiles and agents' text in all your projects, as server-sent events",
  }),
]
