import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { db } from '@/lib/db/client'
import { withWorker } from '@/testing/board'
import { createQueue } from '@/testing/queue'

withWorker()

const checking = (command) => ({ settings: { checks: [{ name: 'test', command }] } })

describe('a signed card', () => {
  test('lands as one commit on the current tip, which names the card and its signer', async () => {
    const board = await createQueue(checking('grep two a.txt'))
    const { requirementId } = await board.code({ 'a.txt': 'two\n' })
    const outside = board.repository.commit({ 'b.txt': 'theirs\n' })

    await board.decide('merge')

    const { landedCommit } = await board.merged('T-1')
    expect(board.repository.git('log', '-1', '--format=%H %P')).toBe(`${landedCommit} ${outside}`)
    expect(board.repository.git('log', '-1', '--format=%B')).toBe(
      'Write a.txt\n\nWrote the files.\n\nCountersign-Card: T-1\nCountersign-Requirement: R-1\nCountersign-Signed-By: Ada',
    )
    expect(await db.checkResult.count({ where: { projectId: board.id } })).toBe(2)
    expect(await db.requirement.findUnique({ where: { id: requirementId } })).toMatchObject({
      state: 'done',
    })
  })

  test("touches nobody's uncommitted work, and lands by itself once that is gone", async () => {
    const board = await createQueue({ bare: false })
    await board.code({ 'a.txt': 'two\n' })
    const file = join(board.repository.path, 'a.txt')
    writeFileSync(file, 'mine\n')

    await board.decide('merge')

    await board.until('T-1', { state: 'review', blocked: { cause: 'checkout', detail: 'a.txt' } })
    expect(readFileSync(file, 'utf8')).toBe('mine\n')
    board.repository.git('stash')
    await board.merged('T-1')
    expect(readFileSync(file, 'utf8')).toBe('two\n')
  })
})

describe('waiting cards', () => {
  test('that pass alone and fail together never both land, and the rest do', async () => {
    const board = await createQueue(checking('! ls b d'))
    for (const name of 'bcde') await board.code({ [name]: '' })

    await board.signAll('T-1', 'T-2', 'T-3', 'T-4')

    await board.merged('T-4')
    expect(board.landed()).toEqual(['T-1', 'T-2', 'T-4'])
    const round = await db.run.findFirst({ where: { projectId: board.id, cause: 'queue' } })
    expect(round).toMatchObject({ subject: 'T-3', note: expect.stringContaining('b\nd\n') })
  })
})
