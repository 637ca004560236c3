import type { z } from 'zod'
import { sha256 } from '@/lib/digest'
import { Failure } from '@/lib/failure'
import { type LessonView, listLessons } from '@/lib/lessons/list-lessons'
import type { Actor } from '@/lib/people/actor'
import { InProject, viewProject } from '@/lib/projects/access'
import type { Problem } from '@/lib/rulesets/front-matter'
import { text } from '@/lib/text'
import { screenOf } from '@/lib/views/screen'
import { type Viewer, viewerOf } from '@/lib/views/viewer'
import { lastSeen } from './load-library'
import { draftOf, sourceIn } from './open-card'
import { KNOWLEDGE, type Page, parsePage } from './page'
import { citationOf } from './sources'
import { staleSources } from './stale-sources'

export const ViewPage = InProject.extend({ page: text(1_000) })
export type ViewPage = z.infer<typeof ViewPage>

export type PageView = {
  viewer: Viewer
  path: string
  /** The file, for editing. It is withheld if it has a secret in it, which saving would mask. */
  source: string | null
  digest: string
  page: Page | null
  problem: Problem | null
  sources: { ref: string; stale: boolean }[]
  /** The key of the open card, if what is shown is that card's and has not landed. */
  waitsIn: string | null
  lessons: LessonView[]
}

export async function viewPage(actor: Actor, input: ViewPage): Promise<PageView> {
  const { page: path } = input
  const project = await viewProject(actor, input.project)
  const [{ clone, tip }, screen] = await Promise.all([lastSeen(project), screenOf(project)])
  const draft = await draftOf(project, clone, tip)
  const source = screen.isHidden(KNOWLEDGE + path) ? null : await sourceIn(draft, path)
  if (source === null) throw new Failure('not_found', 'There is no page {path}.', { path })

  const parsed = parsePage(path, source)
  const page = 'value' in parsed ? parsed.value : null
  const [stale = []] = (await staleSources(clone, tip, page ? [page] : [])).values()
  const refs = page?.sources.map((each) => citationOf(each)?.ref ?? each) ?? []
  const isWaiting = draft.edits.some((edit) => edit.path === KNOWLEDGE + path)
  const shown = await screen.redactAll({
    path,
    source,
    page,
    problem: 'problem' in parsed ? parsed.problem : null,
    sources: [...new Set(refs)].map((ref) => ({ ref, stale: stale.includes(ref) })),
    lessons: await listLessons({ projectId: project.id, page: path }),
  })
  return {
    ...shown,
    viewer: await viewerOf(actor, project),
    source: shown.source === source ? source : null,
    digest: sha256(source),
    waitsIn: (isWaiting && draft.card?.key) || null,
  }
}
