'use server'

import { action } from '@/app/doors/action'
import { Decide, decide } from '@/lib/decisions/decide'

export const decideAction = action(Decide, decide)
