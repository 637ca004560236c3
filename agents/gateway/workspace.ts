import type { Session } from '@/agents/session'
import { namedGrant } from '@/lib/scope/grants'
import { type Workspace, worktreeIdOf } from '@/lib/worktrees/workspace'

/** Each stage has its own folder, so what a coder left behind can't mislead the reviewer. */
export function workspaceOf(session: Session): Workspace {
  const { run, card, clone, commit, edits, environment, isHidden } = session
  return {
    id: worktreeIdOf(run),
    clone,
    base: commit,
    edits,
    environment,
    isHidden,
    isGranted: (path) => !!card && !!namedGrant(card.contract, path),
  }
}
