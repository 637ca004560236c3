import type { ReactNode } from 'react'
import { currentBrowser } from '@/app/doors/browser'
import { view } from '@/app/doors/viewer'
import { Words } from '@/components/ui/words'
import { viewForge } from '@/lib/forges/view-forge'
import { Connection } from './connection'
import { ForgeForm } from './forge-form'

export async function ForgeSettings({ project }: { project: string }): Promise<ReactNode> {
  const [shown, { origin }] = await Promise.all([view(viewForge, { project }), currentBrowser()])
  return (
    <Words of={['forges']}>
      <ForgeForm project={project} {...shown} />
      {shown.forge && <Connection project={project} origin={origin} forge={shown.forge} />}
    </Words>
  )
}
