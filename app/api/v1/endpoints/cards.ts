import { type Endpoint, endpoint } from '@/app/doors/endpoint'
import { CancelCard, cancelCard } from '@/lib/cards/cancel-card'
import { ListCards, listCards } from '@/lib/cards/list-cards'
import { PauseCard, pauseCard } from '@/lib/cards/pause-card'

export const cardEndpoints: Endpoint[] = [
  endpoint('GET /projects/{project}/cards', ListCards, listCards, { summary: 'List the cards' }),
  endpoint('POST /projects/{project}/cards/{card}/cancel', CancelCard, cancelCard, {
    summary: "Cancel a card that hasn't landed",
  }),
  endpoint('POST /projects/{project}/cards/{card}/pause', PauseCard, pauseCard, {
    summary: 'Pause or resume a card',
  }),
]
