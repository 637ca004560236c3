'use server'

import { action } from '@/app/doors/action'
import { AddChannel, addChannel } from '@/lib/notifications/add-channel'
import { PauseChannel, pauseChannel, removeChannel } from '@/lib/notifications/change-channel'
import { OnChannel } from '@/lib/notifications/channel'
import { OnDelivery, retryDelivery } from '@/lib/notifications/delivery-log'
import { testChannel } from '@/lib/notifications/test-channel'

export const addChannelAction = action(AddChannel, addChannel)
export const testChannelAction = action(OnChannel, testChannel)
export const pauseChannelAction = action(PauseChannel, pauseChannel)
export const removeChannelAction = action(OnChannel, removeChannel)
export const retryDeliveryAction = action(OnDelivery, retryDelivery)
