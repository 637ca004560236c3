import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { markSeenAction } from '@/app/actions/views'
import { get } from '@/components/live/get'
import { useViewer } from '@/components/subject/viewer'
import { messageOf } from '@/lib/failure'
import type { DiffView, FileDiff } from '@/lib/views/view-diff'
import type { Context, Gap } from './context'

/** Where a diff is read from. */
export type Address = { path: string; since: number | undefined }

export type Diffed = {
  diff: DiffView | undefined
  error: string | undefined
  retry: () => void
  contexts: Map<string, Context>
  reveal: (file: FileDiff, gaps: Gap[]) => void
}

export function useDiff({ path, since }: Address): Diffed {
  const { data, error, refetch } = useQuery({
    queryKey: ['diff', path, since],
    queryFn: ({ signal }) => get<DiffView>(path, { since }, signal),
    staleTime: Infinity,
  })
  const [contexts, setContexts] = useState(new Map<string, Context>())
  const [failure, setFailure] = useState<string>()

  async function reveal(file: FileDiff, gaps: Gap[]): Promise<void> {
    try {
      const { lines } =
        contexts.get(file.path) ??
        (await get<{ lines: string[] }>(`${path}/file`, { since, path: file.path }))
      setFailure(undefined)
      setContexts((all) => {
        const shown = [...(all.get(file.path)?.shown ?? []), ...gaps]
        return new Map(all).set(file.path, { lines, shown })
      })
    } catch (error) {
      setFailure(messageOf(error))
    }
  }

  return { diff: data, error: error?.message ?? failure, retry: refetch, contexts, reveal }
}

export type SeenFiles = {
  has: (file: FileDiff) => boolean
  set: (file: FileDiff, seen: boolean) => void
}

export function useSeenFiles(stored: string[]): SeenFiles {
  const { project, subject } = useViewer()
  const [marked, setMarked] = useState<Record<string, boolean>>({})
  return {
    has: ({ mark }) => marked[mark] ?? stored.includes(mark),
    async set({ mark }, seen) {
      setMarked((all) => ({ ...all, [mark]: seen }))
      const result = await markSeenAction({ project, subject, mark, seen }).catch(() => null)
      if (!result?.ok) setMarked((all) => ({ ...all, [mark]: !seen }))
    },
  }
}
