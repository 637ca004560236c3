import type { ReactNode } from 'react'
import { titled } from '@/app/doors/title'
import { currentActor } from '@/app/doors/viewer'
import { SettingsPages } from '@/components/settings/settings-pages'
import { Shell } from '@/components/shell/shell'

export const generateMetadata = titled('settings', (t) => t('title'))

export default async function SettingsLayout({
  children,
}: {
  children: ReactNode
}): Promise<ReactNode> {
  return (
    <Shell>
      <SettingsPages actor={await currentActor()}>{children}</SettingsPages>
    </Shell>
  )
}
