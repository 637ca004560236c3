import type Anthropic from '@anthropic-ai/sdk'
import { saveEdits } from '@/lib/changes/card-files'
import type { Outcome } from '@/lib/db/generated/enums'
import { sha256 } from '@/lib/digest'
import { Failure } from '@/lib/failure'
import type { Tx } from '@/lib/projects/transaction'
import { recordOnRun } from '@/lib/runs/run'
import { stopRuns } from '@/lib/runs/stop-runs'
import { waitRun } from '@/lib/runs/wait-run'
import { schedule } from '@/lib/schedule/schedule'
import type { Violation } from '@/lib/scope/violation'
import type { Progress } from '../loop'
import { unreadMessages } from '../messages'
import { type NewStep, saveStep } from '../save-step'
import { cardOf, type Session } from '../session'
import type { Call, Result, Tool } from '../tools/tool'
import { runHooks } from './hooks'
import { authorise, explain, Refused } from './policy'
import { type KeptEdit, screenEdits, withEdits } from './screen-edits'

type Judged = Result & { outcome: Outcome; kept?: KeptEdit[]; violations?: Violation[] }

const UNKNOWN =
  'The worker stopped during this call, so its result is unknown. No change that it made to a file was kept. Run it again if you need it.'

const UNREAD = 'Not submitted: a person has just sent you a message. Act on it, then submit.'

/** The gateway. Every tool call passes here: validate, authorise, run, judge, record. */
export async function useTool(session: Session, block: Anthropic.ToolUseBlock): Promise<Progress> {
  const tool = session.tools.find(({ name }) => name === block.name)
  const input = await session.redact(JSON.stringify(block.input))
  const step: NewStep = { kind: 'tool', tool: block.name, callId: block.id, input, body: '' }
  let judged: Judged
  try {
    const call = (tool ?? refuseUnknown(session, block)).prepare(block.input)
    step.text = await session.redact((call.path ?? call.command ?? call.label ?? '').slice(0, 500))
    authorise(session, call)
    judged = await perform(session, block, call, step)
  } catch (error) {
    judged = explainFailure(error)
  }
  session.signal.throwIfAborted()

  const { outcome, kept = [], violations = [], images, next } = judged
  const sum = (side: 'added' | 'removed') => kept.reduce((total, edit) => total + edit[side], 0)
  const facts = {
    ...judged.facts,
    ...(kept.length > 0 && { added: sum('added'), removed: sum('removed') }),
    ...(violations.length > 0 && { rules: [...new Set(violations.map(({ rule }) => rule))] }),
  }
  const finished = { ...step, outcome, facts, images, body: await session.redact(judged.text) }
  await saveStep(session, finished, async (tx, index) => {
    audit(tx, session, tool, { ...finished, index }, judged)
    await takeEffect(tx, session, judged)
  })
  session.edits = withEdits(session.edits, kept)
  return next ?? 'working'
}

function refuseUnknown({ tools }: Session, { name }: Anthropic.ToolUseBlock): never {
  const message = `This role has no tool ${name}. It has ${tools.map((t) => t.name).join(', ')}.`
  throw new Refused([{ rule: 'role', path: '', message }])
}

async function perform(
  session: Session,
  block: Anthropic.ToolUseBlock,
  call: Call,
  step: NewStep,
): Promise<Judged> {
  const isResumed = session.conversation.at(-1)?.outcome === 'pending'
  if (call.unrepeatable) {
    if (isResumed) return { outcome: 'error', text: UNKNOWN }
    await saveStep(session, { ...step, outcome: 'pending' }, (tx, index) =>
      recordOnRun(tx, 'tool.started', session.run, {
        step: index,
        tool: block.name,
        target: step.text,
      }),
    )
  }
  const isSubmit = block.name === session.stage.submit.name
  if (isSubmit && (await unreadMessages(session)).length) return { outcome: 'error', text: UNREAD }
  const before = await runHooks(session, isSubmit ? 'Stop' : 'PreToolUse', block)
  if (before.objections.length) throw new Refused(before.objections)

  const result = await call.run(session, block.id)
  if (result.next) return { ...result, outcome: result.next === 'waiting' ? 'pending' : 'ok' }
  const { kept, violations } = await screenEdits(session, result.edits ?? [])
  if (violations.length && !call.command) throw new Refused(violations)

  const edited = { ...session, edits: withEdits(session.edits, kept) }
  const after = await runHooks(edited, 'PostToolUse', block, result.text)
  const hooked = await screenEdits(edited, after.edits)
  const text = [
    result.text,
    violations.length > 0 && `These changes were undone:\n${explain(violations)}`,
    after.objections.length > 0 && explain(after.objections),
    ...before.remarks,
    ...after.remarks,
  ]
  return {
    ...result,
    text: text.filter(Boolean).join('\n\n'),
    outcome: 'ok',
    kept: withEdits(kept, hooked.kept),
    violations: [...violations, ...hooked.violations, ...after.objections],
  }
}

/** A fault of the board or the machine is nothing that the model could mend, so it is thrown on. */
function explainFailure(error: unknown): Judged {
  if (error instanceof Refused) {
    return { outcome: 'refused', text: error.message, violations: error.violations }
  }
  if (error instanceof Failure && error.code !== 'unavailable') {
    return { outcome: 'error', text: error.message }
  }
  throw error
}

function audit(
  tx: Tx,
  { run }: Session,
  tool: Tool | undefined,
  { index: step, tool: name, text: target, outcome, facts }: NewStep & { index: number },
  { kept = [], violations = [] }: Judged,
): void {
  const about = { step, tool: name, target }
  if (outcome !== 'refused') {
    const type = outcome === 'error' ? 'tool.failed' : (tool?.event ?? 'tool.called')
    recordOnRun(tx, type, run, { ...about, exitCode: facts?.exitCode })
  }
  for (const { path, file, added, removed } of kept) {
    const digest = file && sha256(file.content)
    recordOnRun(tx, 'file.changed', run, { step, path, digest, added, removed })
  }
  for (const { rule, path, line } of violations.slice(0, 100)) {
    recordOnRun(tx, 'tool.refused', run, { ...about, rule, path, line })
  }
}

async function takeEffect(tx: Tx, session: Session, { kept, effect, next }: Judged): Promise<void> {
  if (kept?.length) await saveEdits(tx.db, cardOf(session).id, kept)
  if (next === 'ended') await stopRuns(tx, { id: session.run.id }, 'done')
  if (next === 'waiting') await waitRun(tx, session.run, 'decision')
  await effect?.(tx)
  if (next) await schedule(tx)
}
