import { type BranchHealth, branchHealth, requestBranchCheck } from '@/lib/checks/check-branch'
import type { Actor } from '@/lib/people/actor'
import { type InProject, viewProject } from './access'
import { inProject } from './transaction'

export type ShownHealth = BranchHealth & { branch: string; seq: number }

export async function viewHealth(actor: Actor, input: InProject): Promise<ShownHealth> {
  const project = await viewProject(actor, input.project)
  return { ...(await branchHealth(project)), branch: project.branch, seq: project.lastEvent }
}

export function checkBranchAgain(actor: Actor, { project }: InProject): Promise<void> {
  return inProject(actor, project, 'member', async (tx) => requestBranchCheck(tx))
}
