import type { z } from 'zod'
import { db } from '@/lib/db/client'
import { type LessonView, listLessons } from '@/lib/lessons/list-lessons'
import type { Actor } from '@/lib/people/actor'
import { InProject, viewProject } from '@/lib/projects/access'
import type { Problem } from '@/lib/rulesets/front-matter'
import { text } from '@/lib/text'
import { screenOf } from '@/lib/views/screen'
import { type Viewer, viewerOf } from '@/lib/views/viewer'
import { matching } from './find-pages'
import { type ListedRun, listRuns } from './list-runs'
import { lastSeen, loadLibrary } from './load-library'
import { openCardOf } from './open-card'
import { KNOWLEDGE, type Page } from './page'
import { type SignedWork, signedWork } from './signed-work'
import { staleSources } from './stale-sources'

export const ViewKnowledge = InProject.extend({ q: text(200).default('') })
export type ViewKnowledge = z.infer<typeof ViewKnowledge>

export type ListedPage = Pick<Page, 'path' | 'title' | 'domain' | 'keywords'> & { stale: boolean }

export type KnowledgeView = {
  viewer: Viewer
  pages: ListedPage[]
  problems: Problem[]
  signed: SignedWork[]
  /** The card that changes are gathered in, and the pages that it changes. */
  open: { key: string; pages: string[] } | null
  lessons: LessonView[]
  runs: ListedRun[]
}

export async function viewKnowledge(actor: Actor, input: ViewKnowledge): Promise<KnowledgeView> {
  const project = await viewProject(actor, input.project)
  const { id: projectId } = project
  const [{ clone, tip }, screen, viewer, signed, card, lessons, runs] = await Promise.all([
    lastSeen(project),
    screenOf(project),
    viewerOf(actor, project),
    signedWork(projectId, input.q),
    openCardOf(db, projectId),
    listLessons({ projectId }),
    listRuns(projectId),
  ])
  const library = await loadLibrary(clone, tip)
  const stale = await staleSources(clone, tip, matching(library, input.q, screen))
  const files = await db.cardFile.findMany({
    where: { cardId: card?.id ?? 0 },
    orderBy: { path: 'asc' },
    select: { path: true },
  })
  const shown = await screen.redactAll({
    pages: [...stale].map(([{ path, title, domain, keywords }, changed]) => {
      return { path, title, domain, keywords, stale: changed.length > 0 }
    }),
    problems: library.problems,
    open: card && { key: card.key, pages: files.map(({ path }) => path.slice(KNOWLEDGE.length)) },
    signed,
    lessons,
    runs,
  })
  return { viewer, ...shown }
}
