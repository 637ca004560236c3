import { ENDPOINTS } from '@/app/api/v1/table'
import { restHandler } from '@/app/doors/rest'
import { shortcut } from '@/app/doors/shortcut'

const handle = restHandler(ENDPOINTS)
shortcut.rest = handle

export { handle as DELETE, handle as GET, handle as PATCH, handle as POST, handle as PUT }
