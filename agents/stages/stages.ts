import type { Stage as StageName } from '@/lib/db/generated/enums'
import { code } from './code'
import { review } from './review'
import type { Stage } from './stage'

export const STAGES: Partial<Record<StageName, Stage>> = { code, review }
