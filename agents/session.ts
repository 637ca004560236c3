import type { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { type Card, loadCard } from '@/lib/cards/card'
import { loadEdits } from '@/lib/changes/card-files'
import { db } from '@/lib/db/client'
import type { Requirement, Run } from '@/lib/db/generated/client'
import type { Clone } from '@/lib/git/clone'
import type { FileEdit, Snapshot } from '@/lib/git/file'
import { snapshotOf } from '@/lib/git/snapshot'
import { loadProject, type Project } from '@/lib/projects/project'
import { type Surroundings, surroundingsOf } from '@/lib/projects/surroundings'
import type { Role } from '@/lib/roles/role'
import { loadRuleset, roleIn, workflowIn } from '@/lib/rulesets/load-ruleset'
import type { Ruleset } from '@/lib/rulesets/ruleset'
import { DEFAULT_WORKFLOW, type Workflow } from '@/lib/workflows/workflow'
import { identityOf } from '@/lib/worktrees/folder'
import { loadConversation, type SavedStep } from './conversation'
import { type Stage, toolsOf } from './stages/stage'
import { serverToolsFor } from './tools/server-tools'
import type { Tool } from './tools/tool'

/** A run in a worker's memory. All of it can be read again from Postgres and git. */
export type Session = Surroundings & {
  run: Run
  stage: Stage
  project: Project
  requirement: Requirement | null
  card: Card | null
  ruleset: Ruleset
  workflow: Workflow
  role: Role
  tools: Tool[]
  /** To tool servers, by name. Whoever opened the session closes them. */
  connections: Map<string, Client>
  clone: Clone
  /** Of the clone's folder, when that last held `commit`. */
  cloneIdentity: string | null
  /** The agent sees this commit with `edits` on top. */
  commit: string
  edits: FileEdit[]
  /** The steps since the last prompt. */
  conversation: SavedStep[]
  savedAt: number
  signal: AbortSignal
}

/** After a step, a run goes on, waits without a worker, or is over. */
export type Progress = 'working' | 'waiting' | 'ended'

/** The answer is `null` when the run has to wait before it can begin. */
export async function openSession(
  claimed: Run,
  stage: Stage,
  signal: AbortSignal,
): Promise<Session | null> {
  const { projectId, requirementId, cardId } = claimed
  const [project, requirement, card, conversation] = await Promise.all([
    loadProject(projectId),
    requirementId ? db.requirement.findUnique({ where: { id: requirementId } }) : null,
    cardId ? loadCard(db, cardId) : null,
    loadConversation(claimed),
  ])
  const ground = await stage.ground({ run: claimed, project, requirement, card })
  if (!ground) return null

  const { clone, commit } = ground
  const ruleset = await loadRuleset(projectId, ground.ruleset)
  const workflow = workflowIn(ruleset, (card ?? requirement)?.workflow ?? DEFAULT_WORKFLOW)
  const role = roleIn(ruleset, claimed.role ?? stage.role({ workflow, ruleset, card }))
  const [surroundings, serverTools, edits] = await Promise.all([
    surroundingsOf(project, ruleset),
    serverToolsFor(projectId, role.name),
    stage.writes && cardId ? loadEdits(db, cardId) : [],
  ])
  return {
    ...surroundings,
    stage,
    project,
    requirement,
    ruleset,
    workflow,
    role,
    clone,
    cloneIdentity: identityOf(clone.dir),
    commit,
    conversation,
    run: { ...claimed, role: role.name, commit, ruleset: ground.ruleset },
    card: ground.card ?? card,
    tools: [...toolsOf(stage, role), ...serverTools],
    connections: new Map(),
    edits,
    savedAt: Date.now(),
    signal,
  }
}

export async function closeSession({ connections }: Session): Promise<void> {
  await Promise.allSettled([...connections.values()].map((client) => client.close()))
}

/** The clone is only a cache, and may have gone since the last step. */
export async function restoreGround(session: Session): Promise<void> {
  if (session.cloneIdentity && identityOf(session.clone.dir) === session.cloneIdentity) return
  await session.stage.ground(session)
  session.cloneIdentity = identityOf(session.clone.dir)
}

export function filesOf({ clone, commit, edits }: Session): Snapshot {
  return snapshotOf(clone, commit, edits)
}

export function cardOf({ card, run }: Pick<Session, 'card' | 'run'>): Card {
  if (!card) throw new Error(`Run ${run.id} has no card`)
  return card
}

export function requirementOf({ requirement, run }: Pick<Session, 'requirement' | 'run'>) {
  if (!requirement) throw new Error(`Run ${run.id} has no requirement`)
  return requirement
}
