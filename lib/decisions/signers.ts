import type { Decision, Member } from '@/lib/db/generated/client'
import type { LandingPolicy } from '@/lib/merges/landing-policy'
import { rolesFrom } from '@/lib/people/actor'

/** The ids of the members who may approve a decision. */
export function signersOf(
  { kind, authors }: Pick<Decision, 'kind' | 'authors'>,
  members: Pick<Member, 'userId' | 'role'>[],
  policy: LandingPolicy,
): string[] {
  const roles = rolesFrom(kind === 'question' ? 'member' : 'approver')
  const able = members.filter(({ role }) => roles.includes(role)).map(({ userId }) => userId)
  const mustBeSeparate = kind === 'merge' && policy.separateSigner && able.length > 1
  return mustBeSeparate ? able.filter((id) => !authors.includes(id)) : able
}
