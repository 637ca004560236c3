'use server'

import { action } from '@/app/doors/action'
import { AssignDecision, assignDecision } from '@/lib/decisions/assign-decision'
import { Decide, decide } from '@/lib/decisions/decide'

export const decideAction = action(Decide, decide)
export const assignDecisionAction = action(AssignDecision, assignDecision)
