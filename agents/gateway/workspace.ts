import { namedGrant } from '@/lib/scope/grants'
import type { Workspace } from '@/lib/worktrees/workspace'
import type { Session } from '../session'

/** Each stage has its own folder, so what a coder left behind can't mislead the reviewer. */
export function workspaceOf(session: Session): Workspace {
  const { run, card, clone, commit, edits, environment, isHidden } = session
  return {
    id: `${run.projectId}-${run.subject}-${run.stage}`,
    ...{ clone, base: commit, edits, environment, isHidden },
    isGranted: (path) => !!card && !!namedGrant(card.contract, path),
  }
}
