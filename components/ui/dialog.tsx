'use client'

import { clsx } from 'clsx'
import { X } from 'lucide-react'
import * as Radix from 'radix-ui/dialog'
import { type ReactNode, useState } from 'react'
import { useTranslations } from 'use-intl'
import { Button } from './button'
import { isComposing } from './form'

type Props = {
  title: ReactNode
  description?: ReactNode
  /** A button that opens it. Without one, pass `open`. */
  trigger?: ReactNode
  open?: boolean
  onOpenChange?: (open: boolean) => void
  wide?: boolean
  children: ReactNode
}

export function Dialog({ title, description, trigger, wide, children, ...root }: Props): ReactNode {
  const t = useTranslations('common')
  const [opener] = useState(() => (root.open ? findOpener() : null))
  return (
    <Radix.Root {...root}>
      {trigger && <Radix.Trigger asChild>{trigger}</Radix.Trigger>}
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 grid items-start justify-items-center scroll-pb-20 overflow-y-auto bg-veil px-3">
          <Radix.Content
            {...(description ? {} : { 'aria-describedby': undefined })}
            onEscapeKeyDown={(event) => isComposing(event) && event.preventDefault()}
            onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
            className={clsx(
              'relative my-3 sm:my-[12vh] w-full min-w-0 rounded-xl border bg-panel p-5 shadow-xl outline-none',
              wide ? 'max-w-3xl' : 'max-w-lg',
            )}
          >
            <Radix.Title className="pr-8 font-semibold text-base">{title}</Radix.Title>
            {description && (
              <Radix.Description className="mt-1 text-quiet">{description}</Radix.Description>
            )}
            <div className="mt-4">{children}</div>
            <Radix.Close asChild>
              <Button
                variant="ghost"
                small
                aria-label={t('close')}
                className="absolute top-4 right-3"
              >
                <X size={16} />
              </Button>
            </Radix.Close>
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  )
}

/** Radix gives the focus back only to a `trigger`. A menu's item is gone by then, so its button gets it. */
function findOpener(): Element | null {
  const focused = globalThis.document?.activeElement ?? null
  const button = focused?.closest('[role=menu]')?.getAttribute('aria-labelledby')
  return button ? document.getElementById(button) : focused
}
