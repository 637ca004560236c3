import Link from 'next/link'
import type { ReactNode } from 'react'
import { useTranslations } from 'use-intl'
import { Notice } from '@/components/ui/notice'
import type { Summary } from '@/lib/board/tile'
import type { BoardSetting } from '@/lib/board/view-setting'

type Props = { project: string; setting: BoardSetting; summary: Summary }

/** What holds for the whole project. */
export function Notices({ project, setting, summary }: Props): ReactNode {
  const t = useTranslations('board.notices')
  const linkTo = (href: string) => ({
    link: (words: ReactNode) => (
      <Link href={href} prefetch={false} className="font-medium underline">
        {words}
      </Link>
    ),
  })
  return (
    <>
      <Notice tone="working">{setting.demo && t('demo')}</Notice>
      <Notice tone="needed">{!setting.hasModel && t.rich('noModel', linkTo('/settings'))}</Notice>
      <Notice tone="needed">
        {summary.paused && t.rich('paused', linkTo(`/p/${project}/settings/pause`))}
      </Notice>
      <Notice tone="needed">{summary.stopped && t.rich('stopped', linkTo('/inbox'))}</Notice>
    </>
  )
}
