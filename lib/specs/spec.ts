import { z } from 'zod'
import { Size } from '@/lib/db/generated/enums'

/** Where a claim comes from. `ref` is `path:line`, a document's path or a rule's name. */
export const Source = z.object({
  kind: z.enum(['code', 'document', 'user', 'rule', 'unconfirmed']),
  ref: z.string(),
})
export type Source = z.infer<typeof Source>

export const Claim = z.object({ text: z.string(), source: Source })
export type Claim = z.infer<typeof Claim>

export const SpecContent = z.object({
  /** What and why, in Markdown. */
  summary: z.string(),
  size: z.enum(Size),
  sizeReason: z.string(),
  criteria: z.array(Claim),
  limits: z.array(z.string()),
  outOfScope: z.array(z.string()),
  risks: z.array(z.string()),
})
export type SpecContent = z.infer<typeof SpecContent>
