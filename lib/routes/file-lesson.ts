import { record } from '@/lib/audit/event'
import type { Requirement } from '@/lib/db/generated/client'
import type { Tx } from '@/lib/projects/transaction'

/** A lesson stays a draft, so its text is kept and no planner starts on it. */
export async function fileLesson(tx: Tx, draft: Requirement): Promise<void> {
  record(tx, 'lesson.filed', draft, { title: draft.title })
}
