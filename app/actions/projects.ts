'use server'

import { action } from '@/app/doors/action'
import { NoInput } from '@/app/doors/endpoint'
import { ChangeModelSettings, changeModelSettings } from '@/lib/models/change-model-settings'
import { testModels } from '@/lib/models/test-model'
import { InProject } from '@/lib/projects/access'
import { ChangeRepository, changeRepository } from '@/lib/projects/change-repository'
import { ChangeSettings, changeSettings } from '@/lib/projects/change-settings'
import { CreateProject, createProject } from '@/lib/projects/create-project'
import { PauseProject, pauseProject } from '@/lib/projects/pause-project'
import { PreviewRepository, previewRepository } from '@/lib/projects/preview-repository'
import { checkBranchAgain } from '@/lib/projects/view-health'

export const previewRepositoryAction = action(PreviewRepository, previewRepository)
export const createProjectAction = action(CreateProject, createProject)
export const changeRepositoryAction = action(ChangeRepository, changeRepository)
export const changeSettingsAction = action(ChangeSettings, changeSettings)
export const pauseProjectAction = action(PauseProject, pauseProject)
export const checkBranchAgainAction = action(InProject, checkBranchAgain)
export const changeModelSettingsAction = action(ChangeModelSettings, changeModelSettings)
export const testModelsAction = action(NoInput, testModels)
