'use client'

import type { ReactNode } from 'react'
import { useTranslations } from 'use-intl'
import { signInAction } from '@/app/actions/people'
import { Field, Input } from '@/components/ui/field'
import { textOf } from '@/components/ui/form'
import { EmailField, EntryForm } from './entry-form'

export function SignInForm({ next }: { next: string }): ReactNode {
  const t = useTranslations('people')
  return (
    <EntryForm
      action={signInAction}
      inputOf={(data) => ({
        email: textOf(data, 'email'),
        password: textOf(data, 'password'),
        next,
      })}
      submit={t('signIn.submit')}
    >
      <EmailField autoFocus />
      <Field label={t('password')}>
        <Input name="password" type="password" autoComplete="current-password" required />
      </Field>
    </EntryForm>
  )
}
