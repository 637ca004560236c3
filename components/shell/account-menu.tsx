'use client'

import { type ReactNode, useState } from 'react'
import { useTranslations } from 'use-intl'
import { signOutAction } from '@/app/actions/people'
import { Menu, MenuChoice, MenuItem, MenuLabel, MenuSeparator } from '@/components/ui/menu'
import { useAction } from '@/components/ui/use-action'
import { remember } from './remember'
import { useLanguage } from './use-language'

const THEMES = ['system', 'light', 'dark'] as const

type Props = { name: string; admin: boolean; theme?: string }

export function AccountMenu({ name, admin, theme: chosen }: Props): ReactNode {
  const t = useTranslations('shell.account')
  const signOut = useAction(signOutAction)
  const language = useLanguage()
  const [theme, setTheme] = useState(THEMES.find((known) => known === chosen) ?? 'system')

  function choose(next: typeof theme): void {
    setTheme(next)
    remember('theme', next)
    document.documentElement.dataset.theme = next
  }

  return (
    <>
      <Menu
        align="end"
        trigger={
          <button
            type="button"
            aria-label={t('menu', { name })}
            className="size-7 shrink-0 rounded-full bg-blue-soft font-semibold text-blue text-xs uppercase"
          >
            {[...name][0]}
          </button>
        }
      >
        <MenuLabel>{name}</MenuLabel>
        <MenuItem href="/account">{t('account')}</MenuItem>
        {admin && <MenuItem href="/settings">{t('settings')}</MenuItem>}
        <MenuSeparator />
        <MenuChoice
          label={t('theme')}
          value={theme}
          options={THEMES.map((value) => ({ value, label: t(value) }))}
          onChange={choose}
        />
        <MenuSeparator />
        <MenuChoice label={t('language')} {...language} />
        <MenuSeparator />
        <MenuItem onSelect={() => signOut.run({})}>{t('signOut')}</MenuItem>
      </Menu>
      {signOut.error && (
        <p role="alert" className="text-red text-xs">
          {t('stillSignedIn')}
        </p>
      )}
    </>
  )
}
