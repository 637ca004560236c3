'use server'

import { action } from '@/app/doors/action'
import { AllowTools, allowTools } from '@/lib/tool-servers/allow-tools'
import { ConnectToolServer, connectToolServer } from '@/lib/tool-servers/connect-tool-server'
import { removeToolServer } from '@/lib/tool-servers/remove-tool-server'
import { OnToolServer } from '@/lib/tool-servers/tool-server'

export const connectToolServerAction = action(ConnectToolServer, connectToolServer)
export const allowToolsAction = action(AllowTools, allowTools)
export const removeToolServerAction = action(OnToolServer, removeToolServer)
