'use client'

import type { ReactNode } from 'react'
import { useTranslations } from 'use-intl'
import { Checkbox } from '@/components/ui/field'
import type { ShownSettings } from '@/lib/projects/view-settings'
import { PatchForm } from './settings-form'

export function SigningForm({ slug, settings: { landing } }: ShownSettings): ReactNode {
  const t = useTranslations('settings.signing')
  return (
    <PatchForm
      title={t('title')}
      about={t('about')}
      project={slug}
      patchOf={(data) => ({ landing: { separateSigner: data.has('separateSigner') } })}
    >
      <div>
        <Checkbox
          name="separateSigner"
          label={t('separateSigner')}
          defaultChecked={landing.separateSigner}
        />
        <p className="ml-6 text-quiet text-xs">{t('separateSignerHint')}</p>
      </div>
    </PatchForm>
  )
}
