import { type Endpoint, endpoint } from '@/app/doors/endpoint'
import { AddChannel, addChannel } from '@/lib/notifications/add-channel'
import { PauseChannel, pauseChannel, removeChannel } from '@/lib/notifications/change-channel'
import { OnChannel } from '@/lib/notifications/channel'
import {
  ListDeliveries,
  listDeliveries,
  OnDelivery,
  retryDelivery,
} from '@/lib/notifications/delivery-log'
import { listChannels } from '@/lib/notifications/list-channels'
import { testChannel } from '@/lib/notifications/test-channel'
import { InProject } from '@/lib/projects/access'

export const notificationEndpoints: Endpoint[] = [
  endpoint('GET /projects/{project}/channels', InProject, listChannels, {
    summary: 'List where notifications go',
  }),
  endpoint('POST /projects/{project}/channels', AddChannel, addChannel, {
    summary: 'Add a webhook, or a Slack or Feishu chat',
  }),
  endpoint('POST /projects/{project}/channels/{channel}/test', OnChannel, testChannel, {
    summary: 'Send a test message',
  }),
  endpoint('POST /projects/{project}/channels/{channel}/pause', PauseChannel, pauseChannel, {
    summary: 'Pause or resume a channel',
  }),
  endpoint('DELETE /projects/{project}/channels/{channel}', OnChannel, removeChannel, {
    summary: 'Remove a channel and its deliveries',
  }),
  endpoint('GET /projects/{project}/deliveries', ListDeliveries, listDeliveries, {
    summary: 'Read the delivery log, newest first',
  }),
  endpoint('POST /projects/{project}/deliveries/{delivery}/retry', OnDelivery, retryDelivery, {
    summary: 'Try an unsent delivery again now',
  }),
]
