'use server'

import { action } from '@/app/doors/action'
import { EditPage, editPage } from '@/lib/knowledge/edit-page'
import { proposeOwnership } from '@/lib/knowledge/propose-ownership'
import { StartSurvey, startSurvey } from '@/lib/knowledge/start-survey'
import { ViewPage } from '@/lib/knowledge/view-page'
import { archiveRequirement } from '@/lib/lessons/archive-requirement'
import { drawLessons } from '@/lib/lessons/draw-lessons'
import { FileLesson, fileLesson } from '@/lib/lessons/file-lesson'
import { OnRequirement } from '@/lib/requirements/requirement'

export const editPageAction = action(EditPage, editPage)
export const proposeOwnershipAction = action(ViewPage, proposeOwnership)
export const startSurveyAction = action(StartSurvey, startSurvey)
export const fileLessonAction = action(FileLesson, fileLesson)
export const drawLessonsAction = action(OnRequirement, drawLessons)
export const archiveRequirementAction = action(OnRequirement, archiveRequirement)
