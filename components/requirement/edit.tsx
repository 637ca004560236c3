import type { ReactNode } from 'react'
import { useTranslations } from 'use-intl'
import { editCardAction, editSpecAction } from '@/app/actions/requirements'
import type { FileGrant } from '@/lib/contracts/contract'
import type { PlannedCard } from '@/lib/plans/plan'
import type { SpecContent } from '@/lib/specs/spec'
import { EditDialog } from './edit-dialog'

/** An edit quotes the decision that was on the screen, as a verdict does. */
export type Editing = {
  on: { project: string; decision: number; digest: string }
  onSaved: () => void
}

const GRANTS: FileGrant['grant'][] = ['create', 'append', 'modify']

const asLines = (items: string[]): string =>
  items.map((item) => item.replace(/\s*\n\s*/g, ' ')).join('\n')
const linesIn = (text?: string): string[] | undefined =>
  text
    ?.split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
const numberIn = (text?: string): number | undefined =>
  text === undefined ? undefined : Number(text)

export function EditSpec({
  spec,
  editing: { on, onSaved },
}: {
  spec: SpecContent
  editing: Editing
}): ReactNode {
  const t = useTranslations('requirement')
  const list = (name: 'criteria' | 'limits' | 'outOfScope' | 'risks', items: string[]) => ({
    name,
    label: t(`spec.${name}`),
    hint: t('edit.lines'),
    value: asLines(items),
  })
  return (
    <EditDialog
      of="spec"
      title={t('edit.spec')}
      onSaved={onSaved}
      fields={[
        { name: 'summary', label: t('spec.summary'), value: spec.summary },
        list(
          'criteria',
          spec.criteria.map(({ text }) => text),
        ),
        list('limits', spec.limits),
        list('outOfScope', spec.outOfScope),
        list('risks', spec.risks),
      ]}
      save={({ summary, criteria, limits, outOfScope, risks }) =>
        editSpecAction({
          ...on,
          summary,
          criteria: linesIn(criteria),
          limits: linesIn(limits),
          outOfScope: linesIn(outOfScope),
          risks: linesIn(risks),
        })
      }
    />
  )
}

export function EditCard({
  card,
  editing: { on, onSaved },
}: {
  card: PlannedCard
  editing: Editing
}): ReactNode {
  const t = useTranslations('requirement.edit')
  const terms = useTranslations('card.contract')
  const { key, contract, dependsOn } = card
  const hint = t('lines')
  return (
    <EditDialog
      of={key}
      title={t('card', { key })}
      onSaved={onSaved}
      fields={[
        { name: 'title', label: t('title'), value: contract.title, as: 'line' },
        { name: 'dependsOn', label: t('dependsOn'), value: dependsOn.join(', '), as: 'line' },
        { name: 'goal', label: terms('goal'), value: contract.goal },
        { name: 'criteria', label: terms('criteria'), hint, value: asLines(contract.criteria) },
        { name: 'tasks', label: terms('tasks'), hint, value: asLines(contract.tasks) },
        {
          name: 'files',
          label: terms('files'),
          hint: t('files'),
          value: asLines(contract.files.map(({ grant, path }) => `${grant} ${path}`)),
        },
        { name: 'readFirst', label: terms('readFirst'), hint, value: asLines(contract.readFirst) },
        {
          name: 'checks',
          label: terms('checks'),
          hint: t('checks'),
          value: asLines(contract.checks.map(({ name, command }) => `${name}: ${command}`)),
        },
        { name: 'role', label: t('role'), value: contract.role, as: 'line' },
        { name: 'mode', label: terms('mode'), value: contract.mode, as: ['standard', 'spike'] },
        { name: 'budgetUsd', label: t('budget'), value: String(contract.budgetUsd), as: 'number' },
        {
          name: 'timeboxMinutes',
          label: t('timebox'),
          value: String(contract.timeboxMinutes),
          as: 'number',
        },
      ]}
      save={({ title, goal, role, mode, ...edits }) =>
        editCardAction({
          ...on,
          card: key,
          title,
          goal,
          role,
          mode: mode === undefined ? undefined : mode === 'spike' ? 'spike' : 'standard',
          criteria: linesIn(edits.criteria),
          tasks: linesIn(edits.tasks),
          readFirst: linesIn(edits.readFirst),
          dependsOn: linesIn(edits.dependsOn?.toUpperCase().replace(/[\s,;，、]+/g, '\n')),
          files: linesIn(edits.files)?.map(grantIn),
          checks: linesIn(edits.checks)?.map(checkIn),
          budgetUsd: numberIn(edits.budgetUsd),
          timeboxMinutes: numberIn(edits.timeboxMinutes),
        })
      }
    />
  )
}

/** A bare path gets the least right, and the board says so if the file exists. */
function grantIn(line: string): FileGrant {
  const grant = GRANTS.find((each) => line.toLowerCase().startsWith(`${each} `))
  return { grant: grant ?? 'create', path: line.slice(grant?.length).trim() }
}

function checkIn(line: string): { name: string; command: string } {
  const [, name = line.slice(0, 40), command = line] = /^([^:]+): (.+)/.exec(line) ?? []
  return { name, command }
}
