import { type Endpoint, endpoint, NoInput } from '@/app/doors/endpoint'
import { ViewBoard, ViewColumn, viewBoard, viewColumn } from '@/lib/board/view-board'
import { Paging } from '@/lib/db/page'
import { countInbox, listInbox } from '@/lib/inbox/list-inbox'
import { SearchProject, searchProject } from '@/lib/search/search-project'

export const boardEndpoints: Endpoint[] = [
  endpoint('GET /projects/{project}/board', ViewBoard, viewBoard, {
    summary: 'Read the first tiles of each column, with what each waits for',
  }),
  endpoint('GET /projects/{project}/board/{column}', ViewColumn, viewColumn, {
    summary: 'Read more tiles of one column',
  }),
  endpoint('GET /projects/{project}/search', SearchProject, searchProject, {
    summary: 'Search requirements, cards, findings and knowledge',
  }),
  endpoint('GET /inbox', Paging, listInbox, {
    summary: 'List the decisions that wait for you in all projects, oldest first',
  }),
  endpoint('GET /inbox/count', NoInput, countInbox, {
    summary: 'Count the decisions that wait for you',
  }),
]
