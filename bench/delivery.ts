import type { RolesView } from '@/agents/view-roles'
import { type Board, bare, SHOP } from './board'
import { deliver, timesOf } from './deliver'
import { note, repeat } from './figures'
import type { Call } from './model'

export type TokenRow = (string | number | undefined)[]

/** About 3 kB each. */
const SOURCES = Object.fromEntries(
  Array.from({ length: 30 }, (_, file) => {
    const line = (_: unknown, at: number) => `export const price${file}x${at} = ${at} * 100\n`
    return [`src/part${file}.ts`, Array.from({ length: 90 }, line).join('')]
  }),
)

export async function measureDelivery(board: Board): Promise<void> {
  const delivered = await repeat({ times: 7, warmUp: 2 }, (turn) =>
    deliver(board, SHOP, { file: `page${turn}.txt` }),
  )
  for (const [name, part] of [
    ['signature', 'signatureMs'],
    ['delivery', 'mergedMs'],
  ] as const) {
    note(
      name,
      delivered.map((each) => each[part]),
      board.cards,
    )
  }
}

const read = (path: string): Call => ({ name: 'read_file', input: { path } })

export async function measureFileTools(board: Board): Promise<void> {
  const home = await board.connect('tools', bare(SOURCES))
  const path = 'src/new.ts'
  const calls = Object.entries(SOURCES).flatMap(([source, content], file) => [
    read(source),
    { name: 'write_file', input: { path, content } },
    { name: 'edit_file', input: { path, old: `price${file}x7 =`, new: 'seven =' } },
  ])
  const delivered = await deliver(board, home, { file: path, coder: [calls, calls] })
  note('file tool', timesOf(delivered, ['read_file', 'write_file', 'edit_file']))
  for (const tool of ['read_file', 'write_file', 'edit_file'])
    note(tool, timesOf(delivered, [tool]))
}

type Use = { role: string; requests: number; input: number; cached: number; output: number }

/** The second delivery of a project counts, as it finds the roles' prompts in the cache. */
export async function measureTokens(board: Board): Promise<TokenRow[]> {
  const home = await board.connect('tokens', bare(SOURCES))
  await deliver(board, home, { file: 'first.txt', size: 'M' })
  // With writing the file and submitting it, these make 30 replies.
  const coder = Object.keys(SOURCES)
    .slice(0, 28)
    .map((path) => [read(path)])
  const { key } = await deliver(board, home, { file: 'second.txt', size: 'M', coder })
  const { rows } = await board.pool.query<Use>(
    `SELECT role, sum("outputTokens")::int AS output, sum("cacheReadTokens")::int AS cached,
       sum("inputTokens" + "cacheReadTokens" + "cacheWriteTokens")::int AS input,
       sum((SELECT count(*) FROM "Step" WHERE "runId" = r.id AND kind = 'reply'))::int AS requests
     FROM "Run" r JOIN "Requirement" q ON q.id = r."requirementId"
     JOIN "Project" p ON p.id = q."projectId"
     WHERE p.slug = 'tokens' AND q.key = $1 GROUP BY role ORDER BY min(r.id)`,
    [key],
  )
  const { roles } = await board.call<RolesView>('GET', `${home}/roles`)
  const share = ({ cached, input }: Use) => (100 * cached) / input
  note('prompt', [Math.max(...roles.map(({ tokens }) => tokens))])
  note('cached', rows.filter(({ role }) => role === 'coder').map(share))
  return rows.map((use) => {
    const fixed = roles.find(({ name }) => name === use.role)?.tokens
    return [use.role, use.requests, fixed, use.input, `${share(use).toFixed(1)}%`, use.output]
  })
}
