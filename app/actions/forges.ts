'use server'

import { action } from '@/app/doors/action'
import { ConnectForge, connectForge, disconnectForge } from '@/lib/forges/connect-forge'
import {
  ImportIssues,
  importIssues,
  PreviewIssues,
  previewIssues,
} from '@/lib/forges/import-issues'
import { SettlePush, settlePush } from '@/lib/forges/settle-push'
import { testForge } from '@/lib/forges/test-forge'
import { InProject } from '@/lib/projects/access'

export const connectForgeAction = action(ConnectForge, connectForge)
export const disconnectForgeAction = action(InProject, disconnectForge)
export const testForgeAction = action(InProject, testForge)
export const previewIssuesAction = action(PreviewIssues, previewIssues)
export const importIssuesAction = action(ImportIssues, importIssues)
export const settlePushAction = action(SettlePush, settlePush)
