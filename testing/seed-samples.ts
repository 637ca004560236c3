import type { NewEvent } from '@/lib/audit/event'
import { sha256 } from '@/lib/digest'
import { BOARD } from '@/lib/people/actor'

const NOUNS = ['refund', 'receipt', 'basket', 'parcel', 'voucher', 'delivery', 'customer']
const TITLES = [
  'Make each % safe to retry',
  'Return 400 for a % with no amount',
  'Show the service status on the % page',
  'Keep the amounts of a % in cents throughout',
  'Export every % as CSV',
  'Index the % table by customer',
  'Add paging to the % list',
  'Give the same answer for an expired and an invalid %',
  'Contract test for the % endpoint',
]
const NEEDS = [
  'Let support correct a % after it was sent',
  'Search for a % by agent',
  'Audit each %',
]
const MINUTES_APART = 20

type Place = { toCome: number; open: number; working: boolean }

const rejectedTwice = { rejections: 2, cause: 'findings' }
const escalation = (cause, detail, options) => ({ kind: 'escalation', cause, detail, options })

/** The open cards take these in turn. The four drafts are the cards of one requirement. */
const STANDINGS = [
  {
    state: 'in_progress',
    asks: {
      kind: 'question',
      questions: [{ text: 'Are shipping fees refunded too?', options: ['Yes', 'No'] }],
    },
  },
  { state: 'planned' },
  { state: 'review', asks: { kind: 'merge' }, columns: { cleared: true } },
  { state: 'in_progress', stage: 'code', columns: { tasksDone: 1 } },
  ...Array(4).fill({ state: 'init' }),
  {
    state: 'rejected',
    asks: escalation('rounds', 'P0: Two requests can both pass', ['retry', 'accept', 'cancel']),
    columns: rejectedTwice,
  },
  { state: 'planned' },
  { state: 'review', stage: 'review' },
  { state: 'planned' },
  {
    state: 'in_progress',
    asks: {
      kind: 'scope',
      files: [{ path: 'src/dates.ts', grant: 'modify' }],
      reason: 'The export needs the date format that lives there.',
      facts: [],
    },
  },
  { state: 'planned', columns: { blocked: { cause: 'dependency', detail: 'T-1' } } },
  { state: 'review', asks: { kind: 'merge' }, columns: { cleared: true } },
  { state: 'planned' },
]

export type Sample = ReturnType<typeof sampleCard>

/** The same number always gives the same card. `toCome` counts it and those after it. */
export function sampleCard(number: number, { toCome, open, working }: Place) {
  const noun = NOUNS[number % NOUNS.length]
  const path = `src/${noun}/part-${number}.ts`
  const title = TITLES[number % TITLES.length].replace('%', noun)
  const at = new Date(Date.now() - toCome * MINUTES_APART * 60_000)
  const commit = sha256(`commit ${number}`).slice(0, 40)
  const landed = {
    state: 'merged',
    asks: { kind: 'merge' },
    columns: {
      ...{ landedAt: at, landedCommit: commit, unverified: number % 41 === 0 },
      rolledBackAt: number % 29 === 0 ? at : null,
    },
  }
  const standing = toCome > open ? landed : STANDINGS[(number - 1) % STANDINGS.length]
  const { state, asks, stage, columns } = standing
  const submitted = ['review', 'rejected', 'merged'].includes(state)
  const run = (stage: string) => ({
    ...{ stage, state: 'done', role: stage === 'code' ? 'coder' : 'reviewer', createdAt: at },
    ...{ endedAt: at, costUsd: 0.05 + (number % 40) / 100, outputTokens: 4_000 },
  })
  return {
    ...{ key: `T-${number}`, state, asks, at, path, commit },
    need: NEEDS[number % NEEDS.length].replace('%', noun),
    columns: { ...columns, paused: Boolean(stage) && !working },
    contract: contractOf(title, path),
    change: submitted ? changeOf(commit, path, number) : undefined,
    runs: [
      ...(submitted ? [run('code'), run('review')] : []),
      ...(stage && working ? [{ ...run(stage), state: 'running', endedAt: null }] : []),
    ],
  }
}

function contractOf(title: string, path: string) {
  return {
    ...{ title, goal: `${title}, so that support no longer has to.` },
    criteria: ['The same request twice has one effect', 'The API page describes it'],
    tasks: ['Write the failing test', 'Make it pass', 'Describe it'],
    ...{ files: [{ path, grant: 'create' }], tests: ['test/**'], readFirst: [], checks: [] },
    ...{ role: 'coder', mode: 'standard', budgetUsd: 5, timeboxMinutes: 60 },
  }
}

function changeOf(commit: string, path: string, number: number) {
  const added = 5 + (number % 60)
  const lines = Array.from({ length: added }, (_, line) => `+export const n${line} = ${line}\n`)
  const check = { command: 'npm test', passed: true, flaky: false, ms: 4_000, result: 0 }
  return {
    ...{ commit, base: commit, tree: commit, fingerprint: commit, bundle: Buffer.alloc(0) },
    patch: `diff --git a/${path} b/${path}\nnew file mode 100644\n--- /dev/null\n+++ b/${path}\n@@ -0,0 +1,${added} @@\n${lines.join('')}`,
    files: [{ path, status: 'added', added, removed: 0, binary: false }],
    report: { summary: 'Added it, with a test.', tested: 'npm test', proofs: [] },
    evidence: {
      ...{ passed: true, proofs: [], touchedTests: [] },
      checks: ['types', 'test', 'lint'].map((name) => ({ name, ...check })),
    },
  }
}

export function sampleSpec(summary: string, size: string) {
  const claim = (text: string, kind: string, ref = '') => ({ text, source: { kind, ref } })
  return {
    ...{ summary, size, sizeReason: 'One service.', limits: [], outOfScope: [], risks: [] },
    criteria: [
      claim('Only the customer who placed the order can ask for it.', 'code', 'src/auth.ts:41'),
      claim('Shipping fees count too.', 'unconfirmed'),
    ],
  }
}

/** A card's story, with as many steps of its coder as make `count` events. */
export function eventsOf(sample: Sample, count: number, people): NewEvent[] {
  const { key, at, path, commit, state, contract, change } = sample
  const coder = { kind: 'agent', name: 'coder' }
  const [signer] = people.map(({ id, name }) => ({ kind: 'person', id, name }))
  const move = (from: string, to: string) => ['card.moved', BOARD, { from, to }]
  const steps = [
    ['model.replied', coder, { model: 'claude-sonnet-5-5', stop: 'tool_use', usd: 0.012 }],
    ['file.read', coder, { tool: 'read_file', target: path }],
    ['file.changed', coder, { path, added: 4, removed: 1 }],
    ['command.ran', coder, { tool: 'run_command', target: 'npm test', exitCode: 0 }],
  ]
  const created = ['card.created', BOARD, { title: contract.title, kind: 'code' }]
  const started = [move('init', 'planned'), move('planned', 'in_progress')]
  const reviewed = [['change.submitted', coder, { commit }], move('in_progress', 'review')]
  const signed = ['decision.verdict', signer ?? BOARD, { kind: 'merge', verdict: 'approve' }]
  const opening = [
    created,
    ...started.slice(0, ['init', 'planned'].includes(state) ? Number(state === 'planned') : 2),
  ]
  const ending = [
    ...(change ? reviewed : []),
    ...(state === 'merged' ? [signed, move('review', 'merged')] : []),
  ]
  const length = opening.length < 3 ? 0 : count - opening.length - ending.length
  const work = Array.from({ length }, (_, step) => steps[step % steps.length])
  return [...opening, ...work, ...ending].map(([type, actor, data], second) => ({
    ...{ at: new Date(at.getTime() + second * 1_000).toISOString() },
    ...{ type, actor, data, subject: key, ruleset: 1 },
  }))
}
