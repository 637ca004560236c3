import { z } from 'zod'

export const LandingPolicy = z.object({
  /** With two or more approvers, nobody signs the merge of their own requirement or commits. */
  separateSigner: z.boolean().default(true),
})
export type LandingPolicy = z.infer<typeof LandingPolicy>
