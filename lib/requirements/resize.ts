import { record } from '@/lib/audit/event'
import type { Requirement, Size } from '@/lib/db/generated/client'
import type { Tx } from '@/lib/projects/transaction'

export async function resize(
  tx: Tx,
  requirement: Requirement,
  size: Size,
  reason: string,
): Promise<Requirement> {
  if (requirement.size === size) return requirement
  record(tx, 'requirement.sized', requirement, { from: requirement.size, to: size, reason })
  return tx.db.requirement.update({ where: { id: requirement.id }, data: { size } })
}
