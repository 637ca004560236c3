'use client'

import { clsx } from 'clsx'
import { Check } from 'lucide-react'
import Link from 'next/link'
import * as Radix from 'radix-ui/dropdown-menu'
import type { ReactNode } from 'react'

type MenuProps = { trigger: ReactNode; align?: 'start' | 'end'; children: ReactNode }

export function Menu({ trigger, align = 'start', children }: MenuProps): ReactNode {
  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          align={align}
          sideOffset={4}
          collisionPadding={8}
          className="z-50 max-h-(--radix-dropdown-menu-content-available-height) min-w-48 max-w-[min(26rem,95vw)] overflow-y-auto rounded-lg border bg-panel p-1 shadow-lg"
        >
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  )
}

const ITEM =
  'flex min-h-8 cursor-pointer items-center gap-2 rounded-md px-2 -outline-offset-2 data-highlighted:bg-soft data-disabled:opacity-50'

type ItemProps = {
  href?: string
  onSelect?: () => void
  danger?: boolean
  disabled?: boolean
  children: ReactNode
}

export function MenuItem({ href, danger, children, ...props }: ItemProps): ReactNode {
  return (
    <Radix.Item asChild={!!href} className={clsx(ITEM, danger && 'text-red')} {...props}>
      {href ? <Link href={href}>{children}</Link> : children}
    </Radix.Item>
  )
}

type ChoiceProps<Value> = {
  label?: string
  value: Value
  options: { value: Value; label: ReactNode }[]
  onChange: (value: Value) => void
}

export function MenuChoice<Value extends string>({
  label,
  value,
  options,
  onChange,
}: ChoiceProps<Value>): ReactNode {
  return (
    <Radix.RadioGroup value={value} aria-label={label}>
      {label && <MenuLabel>{label}</MenuLabel>}
      {options.map((option) => (
        <Radix.RadioItem
          key={option.value}
          value={option.value}
          onSelect={() => onChange(option.value)}
          className={ITEM}
        >
          <span className="grow truncate">{option.label}</span>
          <Radix.ItemIndicator>
            <Check size={14} />
          </Radix.ItemIndicator>
        </Radix.RadioItem>
      ))}
    </Radix.RadioGroup>
  )
}

export function MenuLabel({ children }: { children: ReactNode }): ReactNode {
  return <Radix.Label className="truncate px-2 py-1 text-quiet text-xs">{children}</Radix.Label>
}

export function MenuSeparator(): ReactNode {
  return <Radix.Separator className="-mx-1 my-1 border-t" />
}
