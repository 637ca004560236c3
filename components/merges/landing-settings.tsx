import type { ReactNode } from 'react'
import { view } from '@/app/doors/viewer'
import { Words } from '@/components/ui/words'
import { viewDeployTarget } from '@/lib/deploys/change-target'
import { listCiTokens } from '@/lib/merges/ci-tokens'
import type { ShownSettings } from '@/lib/projects/view-settings'
import { CiTokens } from './ci-tokens'
import { DeployForm } from './deploy-form'
import { SignersForm } from './signers-form'

/** The sections of the settings that say who signs a merge, and what follows it. */
export async function LandingSettings({
  slug: project,
  settings,
}: ShownSettings): Promise<ReactNode> {
  const [{ items: tokens }, { target }] = await Promise.all([
    view(listCiTokens, { project }),
    view(viewDeployTarget, { project }),
  ])
  return (
    <Words of={['merges']}>
      <SignersForm project={project} policy={settings.landing} />
      <CiTokens project={project} tokens={tokens} isAllowed={settings.landing.ciMaySign} />
      <DeployForm project={project} target={target} />
    </Words>
  )
}
