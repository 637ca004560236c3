import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { useTranslations } from 'use-intl'
import { fileRequirementAction, routeRequestAction } from '@/app/actions/requirements'
import { useTyped } from '@/components/subject/use-stored'
import { useViewer } from '@/components/subject/viewer'
import { Button } from '@/components/ui/button'
import { Field, Input, Select, Textarea } from '@/components/ui/field'
import { Form } from '@/components/ui/form'
import { Notice } from '@/components/ui/notice'
import { Panel } from '@/components/ui/panel'
import { useAction } from '@/components/ui/use-action'
import { useSay } from '@/components/ui/use-say'
import type { Form as FormView } from '@/lib/requirements/view-form'
import { Attach, useAttachments } from './attach'
import { PrioritySelect } from './priority'
import { SimilarWork } from './similar-work'

type Typed = { body: string; title: string; workflow?: string; branch?: string; priority: number }

const BLANK: Typed = { body: '', title: '', priority: 0 }

/** One box. Text without a title goes to the router, which says what kind of thing it is. */
export function FilingForm({ form }: { form: FormView }): ReactNode {
  const { templates, workflows } = form
  const t = useTranslations('filing')
  const say = useSay()
  const router = useRouter()
  const { project } = useViewer()
  const [typed, setTyped] = useTyped('form', BLANK)
  const files = useAttachments('files')
  const set = (change: Partial<Typed>): void => setTyped({ ...typed, ...change })
  const { body, title, workflow, branch, priority } = typed

  const { run, busy, error } = useAction(
    (draft: boolean) => {
      const common = { project, workflow, branch, priority, attachments: files.attachments }
      if (!draft && !title.trim()) return routeRequestAction({ ...common, text: body })
      return fileRequirementAction({
        ...common,
        draft,
        body,
        title: title.trim() || titleIn(body),
      })
    },
    ({ key }) => {
      setTyped(null)
      files.clear()
      router.push(`/p/${project}/${key}`)
    },
  )

  function startFrom(name: string): void {
    const template = templates.find((each) => `${each.kind} ${each.name}` === name)
    if (!template) return
    const text = [body.trim(), say(template.body, 'names')].filter(Boolean).join('\n\n')
    set({ body: text, workflow: template.workflow ?? workflow })
  }

  return (
    <>
      <Panel>
        <Form onSubmit={(data) => run(data.has('draft'))} className="space-y-4" {...files.handlers}>
          <Field label={t('body')} hint={t('bodyHint')}>
            <Textarea
              autoFocus
              rows={9}
              required={!title.trim()}
              value={body}
              onChange={({ target }) => set({ body: target.value })}
            />
          </Field>
          <Attach {...files} />
          <Field label={t('title')} hint={t('titleHint')} optional>
            <Input
              maxLength={200}
              value={title}
              onChange={({ target }) => set({ title: target.value })}
            />
          </Field>
          <div className="grid gap-4 sm:grid-cols-3">
            <Field
              label={t('workflow')}
              hint={say(
                workflows.find(({ name }) => name === workflow)?.description ?? '',
                'names',
              )}
            >
              <Select
                value={workflow ?? ''}
                onChange={({ target }) => set({ workflow: target.value || undefined })}
              >
                <option value="">{t('anyWorkflow')}</option>
                {workflows.map(({ name }) => (
                  <option key={name} value={name}>
                    {say(name, 'names')}
                  </option>
                ))}
              </Select>
            </Field>
            <Field label={t('priority.label')}>
              <PrioritySelect value={priority} onChange={(priority) => set({ priority })} />
            </Field>
            <Field label={t('branch')} optional>
              <Input
                placeholder={form.branch}
                spellCheck={false}
                value={branch ?? ''}
                onChange={({ target }) => set({ branch: target.value.trim() || undefined })}
              />
            </Field>
            {templates.length > 0 && (
              <Field label={t('template')} hint={t('templateHint')}>
                <Select value="" onChange={({ target }) => startFrom(target.value)}>
                  <option value="">{t('noTemplate')}</option>
                  {templates.map(({ kind, name, description }) => (
                    <option key={`${kind} ${name}`} value={`${kind} ${name}`}>
                      {[kind === 'command' ? `/${name}` : name, description]
                        .filter(Boolean)
                        .map((text) => say(text, 'names'))
                        .join(' · ')}
                    </option>
                  ))}
                </Select>
              </Field>
            )}
          </div>
          <Notice tone="failed">{error}</Notice>
          <div className="flex flex-wrap items-center gap-2">
            <Button type="submit" variant="primary" busy={busy}>
              {t('file')}
            </Button>
            <Button type="submit" name="draft" value="yes" busy={busy}>
              {t('saveDraft')}
            </Button>
            <span className="text-quiet text-xs">{t('draftIsFree')}</span>
          </div>
        </Form>
      </Panel>
      <SimilarWork text={`${title}\n${body}`} />
    </>
  )
}

function titleIn(body: string): string {
  const [first = ''] = body.trim().split('\n', 1)
  return [...first.replace(/^#+\s*/, '')].slice(0, 100).join('')
}
