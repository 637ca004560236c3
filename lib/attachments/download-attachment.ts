import type { z } from 'zod'
import { db } from '@/lib/db/client'
import { Failure } from '@/lib/failure'
import type { Actor } from '@/lib/people/actor'
import { viewProject } from '@/lib/projects/access'
import { OnRequirement } from '@/lib/requirements/requirement'
import { screenOf } from '@/lib/views/screen'
import { AttachmentId, TEXT } from './attachment'

export const DownloadAttachment = OnRequirement.extend({ attachment: AttachmentId })
export type DownloadAttachment = z.infer<typeof DownloadAttachment>

export async function downloadAttachment(
  actor: Actor,
  input: DownloadAttachment,
): Promise<Response> {
  const { attachment: id, requirement: key } = input
  const project = await viewProject(actor, input.project)
  const file = await db.attachment.findFirst({
    where: { id, requirement: { projectId: project.id, key } },
  })
  if (!file) throw new Failure('not_found', '{key} has no attachment {id}.', { key, id })
  const isText = file.type === TEXT
  const { redact } = await screenOf(project)
  return new Response(isText ? await redact(`${Buffer.from(file.content)}`) : file.content, {
    headers: {
      'content-type': isText ? `${TEXT}; charset=utf-8` : file.type,
      'content-security-policy': 'sandbox',
      'x-content-type-options': 'nosniff',
      'cache-control': 'private, no-cache',
    },
  })
}
