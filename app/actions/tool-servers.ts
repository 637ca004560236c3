'use server'

import { action } from '@/app/doors/action'
import { AllowTools, allowTools } from '@/lib/tool-servers/allow-tools'
import { ConnectToolServer, connectToolServer } from '@/lib/tool-servers/connect-tool-server'
import { RemoveToolServer, removeToolServer } from '@/lib/tool-servers/remove-tool-server'

export const connectToolServerAction = action(ConnectToolServer, connectToolServer)
export const allowToolsAction = action(AllowTools, allowTools)
export const removeToolServerAction = action(RemoveToolServer, removeToolServer)
