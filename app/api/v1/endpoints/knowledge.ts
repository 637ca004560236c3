import { type Endpoint, endpoint } from '@/app/doors/endpoint'
import { EditPage, editPage } from '@/lib/knowledge/edit-page'
import { proposeOwnership } from '@/lib/knowledge/propose-ownership'
import { StartSurvey, startSurvey } from '@/lib/knowledge/start-survey'
import { ViewKnowledge, viewKnowledge } from '@/lib/knowledge/view-knowledge'
import { ViewPage, viewPage } from '@/lib/knowledge/view-page'
import { archiveRequirement } from '@/lib/lessons/archive-requirement'
import { drawLessons } from '@/lib/lessons/draw-lessons'
import { FileLesson, fileLesson } from '@/lib/lessons/file-lesson'
import { viewPatterns } from '@/lib/patterns/view-patterns'
import { InProject } from '@/lib/projects/access'
import { OnRequirement } from '@/lib/requirements/requirement'

const KNOWLEDGE = '/projects/{project}/knowledge'
const REQUIREMENT = '/projects/{project}/requirements/{requirement}'

export const knowledgeEndpoints: Endpoint[] = [
  endpoint(`GET ${KNOWLEDGE}`, ViewKnowledge, viewKnowledge, {
    summary: 'List or search the pages of knowledge, and the signed specs and designs',
  }),
  endpoint(`GET ${KNOWLEDGE}/page`, ViewPage, viewPage, { summary: 'Read a page' }),
  endpoint(`PUT ${KNOWLEDGE}/page`, EditPage, editPage, {
    summary: 'Write, edit or remove a page, in the open knowledge card',
  }),
  endpoint(`POST ${KNOWLEDGE}/ownership`, ViewPage, proposeOwnership, {
    summary: "Propose a service's tables for the ownership rule",
  }),
  endpoint(`POST ${KNOWLEDGE}/surveys`, StartSurvey, startSurvey, {
    summary: 'Have an agent describe a service, trace a flow or map an endpoint',
  }),
  endpoint(`POST ${KNOWLEDGE}/lessons`, FileLesson, fileLesson, { summary: 'File a lesson' }),
  endpoint(`POST ${REQUIREMENT}/lessons`, OnRequirement, drawLessons, {
    summary: 'Have an agent record what a requirement taught',
  }),
  endpoint(`POST ${REQUIREMENT}/archive`, OnRequirement, archiveRequirement, {
    summary: 'Close the merged cards of a requirement that is done',
  }),
  endpoint('GET /projects/{project}/patterns', InProject, viewPatterns, {
    summary: 'List the mistakes that reviews have found, with their counts and rules',
  }),
]
