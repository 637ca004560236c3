import { type Endpoint, endpoint } from '@/app/doors/endpoint'
import { CancelRequirement, cancelRequirement } from '@/lib/requirements/cancel-requirement'
import { EditDraft, editDraft } from '@/lib/requirements/edit-draft'
import { FileRequirement, fileRequirement } from '@/lib/requirements/file-requirement'

export const requirementEndpoints: Endpoint[] = [
  endpoint('POST /projects/{project}/requirements', FileRequirement, fileRequirement, {
    summary: 'File a requirement, or save it as a draft',
  }),
  endpoint('PATCH /projects/{project}/requirements/{requirement}', EditDraft, editDraft, {
    summary: 'Edit a draft, or file it',
  }),
  endpoint(
    'POST /projects/{project}/requirements/{requirement}/cancel',
    CancelRequirement,
    cancelRequirement,
    { summary: 'Cancel a requirement and its open cards' },
  ),
]
