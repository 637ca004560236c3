import type { ReactNode } from 'react'
import { titled } from '@/app/doors/title'
import { BudgetsForm } from '@/components/settings/budgets'
import { shownSettings, type WithSlug } from '../shown'

export const generateMetadata = titled('settings', (t) => t('pages.budgets'))

export default async function BudgetsPage(props: WithSlug): Promise<ReactNode> {
  return <BudgetsForm {...(await shownSettings(props))} />
}
