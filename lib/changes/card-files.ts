import { z } from 'zod'
import type { Db } from '@/lib/db/client'
import type { FileEdit } from '@/lib/git/file'

const Mode = z.enum(['100644', '100755', '120000', '160000'])

export async function loadEdits(client: Db, cardId: number): Promise<FileEdit[]> {
  const rows = await client.cardFile.findMany({ where: { cardId }, orderBy: { path: 'asc' } })
  return rows.map(({ path, mode, content }) => ({
    path,
    file: mode ? { mode: Mode.parse(mode), content: Buffer.from(content ?? []) } : null,
  }))
}

export async function saveEdits(client: Db, cardId: number, edits: FileEdit[]): Promise<void> {
  if (edits.length === 0) return
  await client.cardFile.deleteMany({ where: { cardId, path: { in: edits.map((e) => e.path) } } })
  await client.cardFile.createMany({
    data: edits.map(({ path, file }) => ({
      cardId,
      path,
      mode: file?.mode,
      content: file && new Uint8Array(file.content),
    })),
  })
}
