import { z } from 'zod'
import { callerOf } from '@/app/doors/caller'
import { type Endpoint, endpoint } from '@/app/doors/endpoint'
import { streamProjects } from '@/lib/live/stream-projects'

export const liveEndpoints: Endpoint[] = [
  endpoint(
    'GET /live',
    z.object({}),
    (actor, _, request) => streamProjects(actor, callerOf(request)),
    {
      summary: "Follow changed tiles and agents' text in all your projects, as server-sent events",
    },
  ),
]
