'use server'

import { action } from '@/app/doors/action'
import { MarkSeen, markSeen } from '@/lib/views/mark-seen'

export const markSeenAction = action(MarkSeen, markSeen)
