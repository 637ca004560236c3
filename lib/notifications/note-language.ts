import { pool } from '@/lib/db/client'
import type { Actor } from '@/lib/people/actor'
import type { Locale } from '@/messages/locale'

/** Mail has no browser to ask, so it is written in the language in which the person last read. */
export async function noteLanguage({ id }: Actor, language: Locale): Promise<void> {
  await pool.query('UPDATE "User" SET language = $2 WHERE id = $1 AND language <> $2', [
    id,
    language,
  ])
}
