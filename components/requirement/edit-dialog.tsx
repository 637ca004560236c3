import { Pencil } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { useTranslations } from 'use-intl'
import type { ActionResult } from '@/app/doors/action'
import { useTyped } from '@/components/subject/use-stored'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { Field, Input, Select, Textarea } from '@/components/ui/field'
import { Form } from '@/components/ui/form'
import { Notice } from '@/components/ui/notice'
import { useAction } from '@/components/ui/use-action'

export type EditField<Name> = {
  name: Name
  label: string
  hint?: string
  value: string
  /** How it is typed. Without it, on several lines. */
  as?: 'line' | 'number' | string[]
}

export type Edits<Name extends string> = Partial<Record<Name, string>>

type Props<Name extends string> = {
  title: string
  /** What is being edited, to keep what was typed apart from other edits. */
  of: string
  fields: EditField<Name>[]
  /** Gets only the fields that were changed. */
  save: (edits: Edits<Name>) => Promise<ActionResult<unknown>>
  onSaved: () => void
}

export function EditDialog<Name extends string>({
  title,
  of,
  fields,
  save,
  onSaved,
}: Props<Name>): ReactNode {
  const t = useTranslations('requirement.edit')
  const [open, setOpen] = useState(false)
  const [edits, setEdits] = useTyped<Edits<Name>>(`edit:${of}`, {})
  const { run, busy, error } = useAction(save, () => {
    setEdits(null)
    setOpen(false)
    onSaved()
  })
  const isEdited = fields.some(({ name, value }) => (edits[name] ?? value) !== value)

  function control({ name, value: saved, as }: EditField<Name>): ReactNode {
    const value = edits[name] ?? saved
    const onChange = ({ target }: { target: { value: string } }) =>
      setEdits({ ...edits, [name]: target.value })
    if (!as)
      return (
        <Textarea rows={2} className="field-sizing-content min-h-14" {...{ value, onChange }} />
      )
    if (as === 'line') return <Input {...{ value, onChange }} />
    if (as === 'number')
      return <Input required type="number" min={0} step="any" {...{ value, onChange }} />
    return (
      <Select {...{ value, onChange }}>
        {as.map((option) => (
          <option key={option}>{option}</option>
        ))}
      </Select>
    )
  }

  const trigger = (
    <Button small aria-label={title} className="text-ink">
      <Pencil size={12} /> {t(isEdited ? 'goOn' : 'button')}
    </Button>
  )
  return (
    <Dialog wide {...{ title, trigger, open }} description={t('effect')} onOpenChange={setOpen}>
      <Form onSubmit={() => run(edits)} className="grid gap-3 sm:grid-cols-2">
        {fields.map((field) => (
          <Field
            key={field.name}
            label={field.label}
            hint={field.hint}
            className={field.as ? undefined : 'col-span-full'}
          >
            {control(field)}
          </Field>
        ))}
        <Notice tone="failed" className="col-span-full whitespace-pre-wrap">
          {error}
        </Notice>
        <div className="col-span-full flex justify-end gap-2">
          <Button disabled={!isEdited} onClick={() => setEdits(null)}>
            {t('discard')}
          </Button>
          <Button type="submit" variant="primary" disabled={!isEdited} busy={busy}>
            {t('save')}
          </Button>
        </div>
      </Form>
    </Dialog>
  )
}
