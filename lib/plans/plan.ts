import { z } from 'zod'
import { Contract } from '@/lib/contracts/contract'
import { Claim } from '@/lib/specs/spec'

export const PlannedCard = z.object({
  key: z.string(),
  contract: Contract,
  dependsOn: z.array(z.string()),
  /** The numbers of the spec's criteria that it serves, from 1. */
  covers: z.array(z.int()),
})
export type PlannedCard = z.infer<typeof PlannedCard>

export const PlanContent = z.object({
  /** Markdown. */
  design: z.string(),
  choices: z.array(Claim),
  cards: z.array(PlannedCard),
})
export type PlanContent = z.infer<typeof PlanContent>
