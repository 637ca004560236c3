import type { ReactNode } from 'react'
import { useTranslations } from 'use-intl'
import { useViewer } from '@/components/subject/viewer'

/** The pictures that a tool gave the agent. `path` is below the project's REST path. */
export function Screenshots({ path, count }: { path: string; count: number }): ReactNode {
  const t = useTranslations('run.step')
  const { project } = useViewer()
  const addresses = Array.from(
    { length: count },
    (_, n) => `/api/v1/projects/${project}${path}/${n}`,
  )
  return (
    <div className="flex flex-wrap gap-2 pb-2">
      {addresses.map((address, index) => (
        <a key={address} href={address} target="_blank" rel="noreferrer" className="max-w-full">
          <img
            src={address}
            alt={t('screenshot', { number: index + 1 })}
            loading="lazy"
            className="h-36 rounded-md border object-contain"
          />
        </a>
      ))}
    </div>
  )
}
