import { createRepository } from '@/testing/repository'
import { seedBoard } from '@/testing/seed'
import { startSetUp } from './set-up-instance'

/** A running board whose project `shop` has a history. */
export async function startSeeded(seed = { cards: 300 }) {
  const board = await startSetUp()
  const { db, pool, post } = board
  const { path: repository } = createRepository({ 'a.txt': 'one\n' }, { bare: true })
  await post('/projects', { slug: 'shop', name: 'shop-api', repository, checks: [] })
  const { id: projectId } = await db.project.findUniqueOrThrow({ where: { slug: 'shop' } })
  await seedBoard({ ...seed, projectId, pool })
  const draft = (title: string) => post('/projects/shop/requirements', { title, draft: true })
  return { ...board, draft }
}
