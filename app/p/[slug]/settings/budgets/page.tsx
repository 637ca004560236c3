import type { ReactNode } from 'react'
import { BudgetsForm } from '@/components/settings/budgets'
import { shownSettings, type WithSlug } from '../shown'

export default async function BudgetsPage(props: WithSlug): Promise<ReactNode> {
  return <BudgetsForm {...(await shownSettings(props))} />
}
