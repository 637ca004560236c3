'use server'

import { action } from '@/app/doors/action'
import { InProject } from '@/lib/projects/access'
import { PreviewRule, previewRule } from '@/lib/rulesets/preview-rule'
import { ProposeRule, proposeRule } from '@/lib/rulesets/propose-rule'
import { distrustHooks, TrustHooks, trustHooks } from '@/lib/rulesets/trust-hooks'
import { readRulesAgain } from '@/lib/rulesets/view-rules'

export const previewRuleAction = action(PreviewRule, previewRule)
export const proposeRuleAction = action(ProposeRule, proposeRule)
export const readRulesAgainAction = action(InProject, readRulesAgain)
export const trustHooksAction = action(TrustHooks, trustHooks)
export const distrustHooksAction = action(InProject, distrustHooks)
