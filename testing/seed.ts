import { chain, type NewEvent } from '@/lib/audit/event'
import { db } from '@/lib/db/client'
import { digestOf } from '@/lib/digest'
import { eventsOf, type Sample, sampleCard, sampleSpec } from './seed-samples'

const CARDS_A_REQUIREMENT = 4
const CARDS_AT_ONCE = 400

type Options = {
  projectId: string
  cards: number
  /** How many haven't landed. Work in progress doesn't grow with a team's history. */
  open?: number
  eventsPerCard?: number
  /** Show agents at work. No worker has these runs, so a live one would take them over. */
  working?: boolean
  /** For another database than this process's own. */
  client?: typeof db
}

/**
 * Fills a project with a history, by bulk inserts and with a valid chain of events.
 * Every open card waits for a person or for another card, so a worker leaves the board as it is.
 * The commits exist in no repository: seeded cards are to look at, not to land.
 */
export async function seedBoard(options: Options) {
  const { projectId, cards, eventsPerCard = 50, working = false, client: database = db } = options
  const { open = Math.min(Math.round(cards * 0.3), 240) } = options
  for (let first = 0; first < cards; first += CARDS_AT_ONCE) {
    await database.$transaction(
      async (client) => {
        await client.$queryRaw`SELECT 1 FROM "Project" WHERE id = ${projectId} FOR NO KEY UPDATE`
        const project = await client.project.findUniqueOrThrow({
          where: { id: projectId },
          include: { members: { include: { user: true }, orderBy: { userId: 'asc' } } },
        })
        const samples = Array.from({ length: Math.min(CARDS_AT_ONCE, cards - first) }, (_, index) =>
          sampleCard(project.lastCard + index + 1, {
            toCome: cards - first - index,
            open,
            working,
          }),
        )
        const people = project.members.map(({ user }) => user)
        const requirements = await insertRequirements(client, project, samples, people)
        await insertCards(client, project, samples, requirements)

        const events = samples.flatMap((sample) => eventsOf(sample, eventsPerCard, people))
        await client.project.update({
          where: { id: projectId },
          data: {
            lastCard: { increment: samples.length },
            lastRequirement: { increment: requirements.length },
            ...(await insertEvents(client, project, events)),
          },
        })
      },
      { timeout: 300_000 },
    )
  }
  await database.$executeRawUnsafe('VACUUM ANALYZE')
}

async function insertRequirements(client, project, samples: Sample[], people) {
  const groups = samples.flatMap((_, index) =>
    index % CARDS_A_REQUIREMENT ? [] : [samples.slice(index, index + CARDS_A_REQUIREMENT)],
  )
  const stateOf = (group: Sample[]) => {
    if (group.some(({ state }) => state === 'init')) return 'designing'
    return group.every(({ state }) => state === 'merged') ? 'done' : 'delivering'
  }
  const rows = await client.requirement.createManyAndReturn({
    data: groups.map((group, index) => ({
      projectId: project.id,
      key: `R-${project.lastRequirement + index + 1}`,
      title: group[0].need,
      body: `${group[0].need}. Support does this by hand today, about a day late.`,
      ...{ state: stateOf(group), size: 'SML'[index % 3], workflow: 'feature' },
      ...{ branch: project.branch, createdAt: group[0].at },
      authorId: people[index % people.length]?.id,
    })),
  })
  await client.spec.createMany({
    data: rows.map(({ id, title, size, state, createdAt }) => {
      const content = sampleSpec(title, size)
      const signedAt = state === 'designing' ? null : createdAt
      return { requirementId: id, revision: 1, content, digest: digestOf(content), signedAt }
    }),
  })
  await client.decision.createMany({
    data: rows
      .filter(({ state }) => state === 'designing')
      .map(({ id, key, title, size, createdAt }) =>
        decisionRow(
          { projectId: project.id, subject: key, requirementId: id },
          { kind: 'spec', revision: 1, spec: digestOf(sampleSpec(title, size)) },
          createdAt,
        ),
      ),
  })
  return rows
}

async function insertCards(client, project, samples: Sample[], requirements) {
  const { id: projectId, branch } = project
  const rows = await client.card.createManyAndReturn({
    select: { id: true, requirementId: true },
    data: samples.map(({ key, contract, state, at, columns }, index) => ({
      ...{ projectId, key, contract, state, branch, title: contract.title },
      ...{ workflow: 'feature', ruleset: project.ruleset ?? 1, createdAt: at, movedAt: at },
      requirementId: requirements[Math.floor(index / CARDS_A_REQUIREMENT)].id,
      ...columns,
    })),
  })
  const cards = samples.map((sample, index) => {
    const { id: cardId, requirementId } = rows[index]
    return { ...sample, about: { projectId, subject: sample.key, cardId, requirementId } }
  })

  const blocker = cards.find(({ state }) => state === 'in_progress')
  const planned = cards.filter(({ state }) => state === 'planned').map(({ about }) => about.cardId)
  if (blocker) {
    const onId = blocker.about.cardId
    await client.dependency.createMany({ data: planned.map((cardId) => ({ cardId, onId })) })
  } else await client.card.updateMany({ where: { id: { in: planned } }, data: { paused: true } })

  const runs = await client.run.createManyAndReturn({
    select: { id: true, state: true },
    data: cards.flatMap(({ about, runs }) => runs.map((run) => ({ ...about, ...run }))),
  })
  await client.step.createMany({
    data: runs
      .filter(({ state }) => state === 'running')
      .map(({ id }) => ({
        ...{ runId: id, index: 0, kind: 'tool', body: '' },
        ...{ tool: 'run_command', text: 'npm test -- orders' },
      })),
  })

  const changed = cards.filter(({ change }) => change)
  const changes = await client.change.createManyAndReturn({
    select: { id: true, cardId: true },
    data: changed.map(({ about, change }) => ({ cardId: about.cardId, ...change })),
  })
  const changeOf = new Map(changes.map(({ id, cardId }) => [cardId, id]))
  await client.decision.createMany({
    data: cards.flatMap(({ about, asks, contract, change, at, state }) => {
      const merge = { contract: digestOf(contract), commit: change?.commit, branch }
      const content =
        asks?.kind === 'merge' ? { ...asks, ...merge, change: changeOf.get(about.cardId) } : asks
      const closed = state === 'merged' && { state: 'decided', closedAt: at }
      return content ? [{ ...decisionRow(about, content, at), ...closed }] : []
    }),
  })
}

function decisionRow(about, content, at: Date) {
  const { kind } = content
  return { ...about, kind, content, digest: digestOf(content), openedAt: at, raisedAt: at }
}

async function insertEvents(client, project, events: NewEvent[]) {
  const chained = chain(project, events)
  await client.$executeRaw`
    INSERT INTO "Event" ("projectId", seq, at, type, actor, subject, ruleset, data, previous, hash)
    SELECT ${project.id}, seq, at, type, actor, subject, ruleset, data, previous, hash
    FROM json_populate_recordset(NULL::"Event", ${JSON.stringify(chained)}::json)`
  const last = chained.at(-1)
  return last && { lastEvent: last.seq, lastHash: last.hash }
}
