'use server'

import { action } from '@/app/doors/action'
import { CancelRequirement, cancelRequirement } from '@/lib/requirements/cancel-requirement'
import { EditDraft, editDraft } from '@/lib/requirements/edit-draft'
import { FileRequirement, fileRequirement } from '@/lib/requirements/file-requirement'

export const fileRequirementAction = action(FileRequirement, fileRequirement)
export const editDraftAction = action(EditDraft, editDraft)
export const cancelRequirementAction = action(CancelRequirement, cancelRequirement)
