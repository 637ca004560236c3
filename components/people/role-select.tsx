import type { ComponentProps, ReactNode } from 'react'
import { useTranslations } from 'use-intl'
import { Select } from '@/components/ui/field'
import type { MemberRole } from '@/lib/db/generated/enums'
import { rolesFrom } from '@/lib/people/actor'

const ROLES = rolesFrom('viewer')

type Props = ComponentProps<'select'> & { onChoose: (role: MemberRole) => void }

export function RoleSelect({ onChoose, ...props }: Props): ReactNode {
  const t = useTranslations('people')
  return (
    <Select {...props} onChange={({ target }) => onChoose(ROLES[target.selectedIndex] ?? 'viewer')}>
      {ROLES.map((role) => (
        <option key={role} value={role}>
          {t(`role.${role}`)}
        </option>
      ))}
    </Select>
  )
}
