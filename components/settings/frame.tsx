'use client'

import { clsx } from 'clsx'
import Link from 'next/link'
import { usePathname } from 'next/navigation'
import type { ReactNode } from 'react'

export type Group = { title: string; links: { href: string; label: string }[] }

type Props = { title: string; groups: Group[]; children: ReactNode }

/** The list of settings pages, beside the one that is open. */
export function Frame({ title, groups, children }: Props): ReactNode {
  const path = usePathname()
  return (
    <div className="mx-auto grid max-w-5xl gap-x-8 gap-y-4 px-3 py-5 sm:px-5 md:grid-cols-[11rem_1fr]">
      <h1 className="col-span-full font-bold text-xl">{title}</h1>
      <nav aria-label={title} className="flex flex-col gap-4">
        {groups.map((group) => (
          <div key={group.title} className="flex flex-wrap gap-0.5 md:flex-col">
            <p className="w-full truncate px-2.5 pb-1 font-semibold text-quiet text-xs">
              {group.title}
            </p>
            {group.links.map(({ href, label }) => (
              <Link
                key={href}
                href={href}
                prefetch={false}
                aria-current={href === path ? 'page' : undefined}
                className={clsx(
                  'rounded-md px-2.5 py-1.5 hover:text-ink',
                  href === path ? 'bg-soft font-medium' : 'text-quiet',
                )}
              >
                {label}
              </Link>
            ))}
          </div>
        ))}
      </nav>
      <div className="flex min-w-0 flex-col gap-4">{children}</div>
    </div>
  )
}
