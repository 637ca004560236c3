import { z } from 'zod'
import { db } from '@/lib/db/client'

/** The kinds of image that the model can see. */
export const ImageType = z.enum(['image/png', 'image/jpeg', 'image/gif', 'image/webp'])
export type ImageType = z.infer<typeof ImageType>

/** Text is stored as UTF-8, however it came. */
export const TEXT = 'text/plain'

type Attached = {
  images: { name: string; type: ImageType; data: string }[]
  texts: { name: string; text: string }[]
}

export async function attachmentsOf(requirementId: number): Promise<Attached> {
  const rows = await db.attachment.findMany({ where: { requirementId }, orderBy: { id: 'asc' } })
  const attached: Attached = { images: [], texts: [] }
  for (const { name, type, content } of rows) {
    const bytes = Buffer.from(content)
    if (type === TEXT) attached.texts.push({ name, text: bytes.toString() })
    else attached.images.push({ name, type: ImageType.parse(type), data: bytes.toString('base64') })
  }
  return attached
}
