'use server'

import { action } from '@/app/doors/action'
import { CancelCard, cancelCard } from '@/lib/cards/cancel-card'
import { PauseCard, pauseCard } from '@/lib/cards/pause-card'

export const cancelCardAction = action(CancelCard, cancelCard)
export const pauseCardAction = action(PauseCard, pauseCard)
