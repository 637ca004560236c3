'use server'

import { action } from '@/app/doors/action'
import { CancelCard, cancelCard } from '@/lib/cards/cancel-card'
import { PauseCard, pauseCard } from '@/lib/cards/pause-card'
import { DismissFinding, dismissFinding } from '@/lib/reviews/dismiss-finding'
import { HandBackCard, handBackCard } from '@/lib/takeovers/hand-back-card'
import { TakeOverCard, takeOverCard } from '@/lib/takeovers/take-over-card'

export const cancelCardAction = action(CancelCard, cancelCard)
export const pauseCardAction = action(PauseCard, pauseCard)
export const takeOverCardAction = action(TakeOverCard, takeOverCard)
export const handBackCardAction = action(HandBackCard, handBackCard)
export const dismissFindingAction = action(DismissFinding, dismissFinding)
