'use client'

import { createContext, type ReactNode, use, useMemo } from 'react'
import { IntlProvider } from 'use-intl'
import type { Messages } from '@/messages/catalogue'
import type { Locale } from '@/messages/locale'

const Sent = createContext<Partial<Messages>>({})

type Props = { locale: Locale; messages: Partial<Messages>; children: ReactNode }

export function WordsProvider({ locale, messages, children }: Props): ReactNode {
  const above = use(Sent)
  const all = useMemo(() => ({ ...above, ...messages }), [above, messages])
  return (
    <Sent value={all}>
      {/* The server can't know the reader's time zone. `<Time>` shows local times. */}
      <IntlProvider locale={locale} messages={all} timeZone="UTC">
        {children}
      </IntlProvider>
    </Sent>
  )
}
