import { Failure } from '@/lib/failure'
import type { Clone } from '@/lib/git/clone'
import { snapshotOf } from '@/lib/git/snapshot'
import { loadLibrary } from '@/lib/knowledge/load-library'
import { draftOf, sourceIn } from '@/lib/knowledge/open-card'
import { KNOWLEDGE } from '@/lib/knowledge/page'
import { citationOf, pinSource } from '@/lib/knowledge/sources'
import type { Project } from '@/lib/projects/project'
import { screenOf } from '@/lib/views/screen'
import { addToPage } from './add-to-page'
import type { NewLesson } from './lesson'

type Ground = { project: Project; clone: Clone; commit: string }

/** Refuses what no page could take. The answer has its secrets masked and its sources pinned. */
export async function checkLessons(ground: Ground, given: NewLesson[]): Promise<NewLesson[]> {
  if (given.length === 0) return []
  const { project, clone, commit } = ground
  const [screen, draft, { pages }] = await Promise.all([
    screenOf(project),
    draftOf(project, clone, commit),
    loadLibrary(clone, commit),
  ])

  async function pinned(source: string): Promise<string> {
    const citation = citationOf(source)
    if (!citation) return source
    const isShown = !screen.isHidden(citation.path)
    const now = isShown && (await pinSource(citation, snapshotOf(clone, commit)))
    if (now) return now
    throw new Failure('invalid', 'The source {source} is not in the repository.', { source })
  }

  const written = new Map<string, string>()
  const lessons: NewLesson[] = []
  for (const lesson of await screen.redactAll(given)) {
    const { page, title } = lesson
    if (screen.isHidden(KNOWLEDGE + page)) {
      throw new Failure('forbidden', '{page} is hidden.', { page })
    }
    const source = written.get(page) ?? (await sourceIn(draft, page))
    const twin =
      source === null && pages.find((each) => isSame(each.title, title) || isSame(each.path, page))
    if (twin) {
      throw new Failure('invalid', '{path} is about this already. Add to that page.', {
        path: twin.path,
      })
    }
    const sourced = { ...lesson, sources: await Promise.all(lesson.sources.map(pinned)) }
    written.set(page, addToPage(page, source, sourced))
    lessons.push(sourced)
  }
  return lessons
}

function isSame(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase()
}
