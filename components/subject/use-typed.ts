import { type Stored, useStored } from '@/components/ui/use-stored'
import { useViewer } from './viewer'

/** What this person has typed on this page, and not sent yet. */
export function useTyped<T>(name: string, initial: T): Stored<T> {
  const { me, project, subject } = useViewer()
  return useStored(`typed:${me}:${project}:${subject}:${name}`, initial)
}
