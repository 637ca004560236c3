import { z } from 'zod'
import { type Endpoint, endpoint } from '@/app/doors/endpoint'
import { SearchBoard, searchBoard } from '@/lib/board/search-board'
import { ViewBoard, ViewColumn, viewBoard, viewColumn } from '@/lib/board/view-board'
import { Paging } from '@/lib/db/page'
import { countInbox, listInbox } from '@/lib/inbox/list-inbox'

export const boardEndpoints: Endpoint[] = [
  endpoint('GET /projects/{project}/board', ViewBoard, viewBoard, {
    summary: 'Read the first tiles of each column, with what each waits for',
  }),
  endpoint('GET /projects/{project}/board/{column}', ViewColumn, viewColumn, {
    summary: 'Read more tiles of one column',
  }),
  endpoint('GET /projects/{project}/search', SearchBoard, searchBoard, {
    summary: 'Search requirements, cards and findings',
  }),
  endpoint('GET /inbox', Paging, listInbox, {
    summary: 'List the decisions that wait for you in all projects, oldest first',
  }),
  endpoint('GET /inbox/count', z.object({}), countInbox, {
    summary: 'Count the decisions that wait for you',
  }),
]
