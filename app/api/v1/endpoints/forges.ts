import { type Endpoint, endpoint } from '@/app/doors/endpoint'
import { ConnectForge, connectForge, disconnectForge } from '@/lib/forges/connect-forge'
import {
  ImportIssues,
  importIssues,
  PreviewIssues,
  previewIssues,
} from '@/lib/forges/import-issues'
import { SettlePush, settlePush } from '@/lib/forges/settle-push'
import { testForge } from '@/lib/forges/test-forge'
import { viewForge } from '@/lib/forges/view-forge'
import { ViewRequest, viewRequest } from '@/lib/forges/view-request'
import { InProject } from '@/lib/projects/access'

export const forgeEndpoints: Endpoint[] = [
  endpoint('GET /projects/{project}/forge', InProject, viewForge, {
    summary: "Show the project's forge and its webhook",
  }),
  endpoint('PUT /projects/{project}/forge', ConnectForge, connectForge, {
    summary: 'Connect GitHub or GitLab',
  }),
  endpoint('DELETE /projects/{project}/forge', InProject, disconnectForge, {
    summary: 'Disconnect the forge',
  }),
  endpoint('POST /projects/{project}/forge/test', InProject, testForge, {
    summary: 'Test the address and the token',
  }),
  endpoint('GET /projects/{project}/forge/issues', PreviewIssues, previewIssues, {
    summary: 'Show what importing the open issues with a label would add',
  }),
  endpoint('POST /projects/{project}/forge/issues', ImportIssues, importIssues, {
    summary: 'Add the open issues with a label as drafts. Doing it twice adds nothing',
  }),
  endpoint('GET /projects/{project}/cards/{card}/request', ViewRequest, viewRequest, {
    summary: "Show a card's pull request and the forge's CI",
  }),
  endpoint('POST /projects/{project}/cards/{card}/request/push', SettlePush, settlePush, {
    summary: 'Take in or discard the commits that somebody pushed to a pull request',
  }),
]
