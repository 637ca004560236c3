import type { ReactNode } from 'react'
import { useTranslations } from 'use-intl'
import { addToRequirementAction, cancelRequirementAction } from '@/app/actions/requirements'
import { AskWhy } from '@/components/subject/ask-why'
import { useTyped } from '@/components/subject/use-typed'
import { useViewer } from '@/components/subject/viewer'
import { useAction } from '@/components/ui/use-action'
import { Attach, useAttachments } from './filing/attach'

export function Add({ onClose }: { onClose: () => void }): ReactNode {
  const t = useTranslations('requirement.menu')
  const { project, subject: requirement } = useViewer()
  const typed = useTyped('addition', '')
  const [text, setText] = typed
  const files = useAttachments('files')
  const action = useAction(addToRequirementAction, () => {
    setText(null)
    files.clear()
    onClose()
  })
  return (
    <div className="contents" {...files.handlers}>
      <AskWhy
        typed={typed}
        action={action}
        onClose={onClose}
        title={t('addTitle', { key: requirement })}
        description={t('addEffect')}
        label={t('addLabel')}
        submit={t('addSubmit')}
        onSubmit={() => action.run({ project, requirement, text, attachments: files.attachments })}
      >
        <Attach {...files} />
      </AskWhy>
    </div>
  )
}

export function Cancel({ onClose }: { onClose: () => void }): ReactNode {
  const t = useTranslations('requirement.menu')
  const { project, subject: requirement } = useViewer()
  const typed = useTyped('cancel', '')
  const [reason, setReason] = typed
  const action = useAction(cancelRequirementAction, () => {
    setReason(null)
    onClose()
  })
  return (
    <AskWhy
      danger
      typed={typed}
      action={action}
      onClose={onClose}
      title={t('cancelTitle', { key: requirement })}
      description={t('cancelEffect')}
      label={t('reason')}
      submit={t('cancel')}
      onSubmit={() => action.run({ project, requirement, reason })}
    />
  )
}
