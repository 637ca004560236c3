import { type Endpoint, endpoint } from '@/app/doors/endpoint'
import { OnDecision } from '@/lib/decisions/decision'
import { viewDecision } from '@/lib/views/view-decision'

export const viewEndpoints: Endpoint[] = [
  endpoint('GET /projects/{project}/decisions/{decision}', OnDecision, viewDecision, {
    summary: 'Read a decision, with its verdicts and who may decide it',
  }),
]
