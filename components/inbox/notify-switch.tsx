import { type ReactNode, useState } from 'react'
import { useTranslations } from 'use-intl'
import { Checkbox } from '@/components/ui/field'
import { useStored } from '@/components/ui/use-stored'

export function NotifySwitch(): ReactNode {
  const t = useTranslations('inbox.notify')
  const [on, turn] = useStored('notify', false)
  const [obstacle, setObstacle] = useState<'denied' | 'unsupported'>()

  async function change(wanted: boolean): Promise<void> {
    setObstacle(undefined)
    if (!wanted) return turn(false)
    if (!isSecureContext || !('Notification' in window)) return setObstacle('unsupported')
    if ((await Notification.requestPermission()) === 'granted') turn(true)
    else setObstacle('denied')
  }

  return (
    <div className="text-quiet">
      <Checkbox label={t('label')} checked={on} onChange={({ target }) => change(target.checked)} />
      <p role="status" className="max-w-72 text-red text-xs">
        {obstacle && t(obstacle)}
      </p>
    </div>
  )
}
