'use server'

import { action } from '@/app/doors/action'
import { EditCard, editCard } from '@/lib/plans/edit-card'
import { AddToRequirement, addToRequirement } from '@/lib/requirements/add-to-requirement'
import { CancelRequirement, cancelRequirement } from '@/lib/requirements/cancel-requirement'
import { EditDraft, editDraft } from '@/lib/requirements/edit-draft'
import { FileRequirement, fileRequirement } from '@/lib/requirements/file-requirement'
import { SetPriority, setPriority } from '@/lib/requirements/set-priority'
import { SetSize, setSize } from '@/lib/requirements/set-size'
import { RouteRequest, routeRequest } from '@/lib/routes/route-request'
import { AnswerPoints, answerPoints } from '@/lib/specs/answer-points'
import { EditSpec, editSpec } from '@/lib/specs/edit-spec'

export const routeRequestAction = action(RouteRequest, routeRequest)
export const fileRequirementAction = action(FileRequirement, fileRequirement)
export const editDraftAction = action(EditDraft, editDraft)
export const addToRequirementAction = action(AddToRequirement, addToRequirement)
export const setSizeAction = action(SetSize, setSize)
export const setPriorityAction = action(SetPriority, setPriority)
export const cancelRequirementAction = action(CancelRequirement, cancelRequirement)
export const answerPointsAction = action(AnswerPoints, answerPoints)
export const editSpecAction = action(EditSpec, editSpec)
export const editCardAction = action(EditCard, editCard)
