import { useRouter } from 'next/navigation'
import { useEffect, useRef } from 'react'
import { useTranslations } from 'use-intl'
import { useSwitch } from '@/components/shell/use-switch'
import type { InboxEntry } from '@/lib/inbox/list-inbox'
import { addressOf } from './address'

/** Tells someone who asked for it, and isn't looking, of a decision that is new or raised again. */
export function useNotification(newest: InboxEntry | null): void {
  const asks = useTranslations('shell.asks')
  const router = useRouter()
  const [wanted] = useSwitch('notify')
  const told = useRef(newest?.raisedAt ?? '')
  useEffect(() => {
    if (!newest || newest.raisedAt <= told.current) return
    told.current = newest.raisedAt
    if (!wanted || document.hasFocus() || Notification.permission !== 'granted') return
    const { id, ask, key, title, project, raisedAt } = newest
    try {
      const notification = new Notification(asks(ask.kind, { count: ask.count }), {
        body: `${key ?? project.name} ${title}`,
        // With one tag, many tabs make one notification.
        tag: `${id} ${raisedAt}`,
      })
      notification.onclick = () => {
        window.focus()
        router.push(addressOf(newest))
      }
    } catch {
      // Phones grant the permission and then allow only a service worker to use it.
    }
  }, [newest, wanted, asks, router])
}
