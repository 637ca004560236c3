import { record } from '@/lib/audit/event'
import type { Requirement } from '@/lib/db/generated/client'
import { startLessons } from '@/lib/lessons/draw-lessons'
import type { Tx } from '@/lib/projects/transaction'

/** It stays a draft until the librarian has recorded it, so its text is never lost. */
export async function fileLesson(tx: Tx, draft: Requirement): Promise<void> {
  record(tx, 'lesson.filed', draft, { title: draft.title })
  await startLessons(tx, draft)
}
