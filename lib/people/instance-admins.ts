import { z } from 'zod'
import { record } from '@/lib/audit/event'
import { db } from '@/lib/db/client'
import { Failure } from '@/lib/failure'
import { requireInstanceAdmin, requireScope } from '@/lib/projects/access'
import { inEachProject } from '@/lib/projects/each-project'
import { requiredText } from '@/lib/text'
import { type Actor, authorOf } from './actor'

export type Person = { id: string; name: string; email: string; admin: boolean }
export type ListedPerson = Person & { closed: boolean }

const PERSON = { id: true, name: true, email: true, admin: true } as const

export async function viewSelf(actor: Actor): Promise<Person & Pick<Actor, 'token'>> {
  const person = await db.user.findUniqueOrThrow({ where: { id: actor.id }, select: PERSON })
  return { ...person, token: actor.token }
}

export async function listPeople(actor: Actor): Promise<{ items: ListedPerson[]; next: null }> {
  requireInstanceAdmin(actor)
  const people = await db.user.findMany({
    select: { ...PERSON, accounts: { select: { id: true } } },
    orderBy: { name: 'asc' },
  })
  const items = people.map(({ accounts, ...person }) => ({ ...person, closed: !accounts.length }))
  return { items, next: null }
}

export const ChangePerson = z.object({ person: requiredText(60), admin: z.boolean() })
export type ChangePerson = z.infer<typeof ChangePerson>

export async function changePerson(
  actor: Actor,
  { person: id, admin }: ChangePerson,
): Promise<void> {
  requireInstanceAdmin(actor)
  // An admin can reset any password, and so sign as anybody.
  if (admin) requireScope(actor, 'sign')
  await db.$transaction(async (client) => {
    await client.$executeRaw`SELECT FROM "Instance" FOR UPDATE`
    const person = await client.user.findUnique({ where: { id } })
    if (!person) throw new Failure('not_found', 'There is no such person.')
    if (person.admin === admin) return
    await client.user.update({ where: { id }, data: { admin } })
    if ((await client.user.count({ where: { admin: true } })) === 0) {
      throw new Failure('conflict', 'The instance needs an admin. Make another person one first.')
    }
    const data = { changed: ['instanceAdmin'], person: id, name: person.name, admin }
    await inEachProject(client, {}, authorOf(actor), async (tx) =>
      record(tx, 'settings.changed', null, data),
    )
  })
}
