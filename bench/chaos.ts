import { parseArgs } from 'node:util'
import { z } from 'zod'
import { runChaos } from '@/bench/chaos/run-chaos'

const Flags = z.object({
  cards: z.coerce.number().int().min(1).default(200),
  seed: z.string().default(() => String(Date.now())),
  minutes: z.coerce.number().positive().default(60),
})

const text = { type: 'string' } as const
const flags = Flags.parse(parseArgs({ options: { cards: text, seed: text, minutes: text } }).values)

console.log(`${flags.cards} cards, seed ${flags.seed}`)
const { problems, ...figures } = await runChaos({ ...flags, tell: console.log })
console.table(figures)
console.log(problems.length ? problems.join('\n') : 'Nothing was lost, and nothing was done twice.')
process.exit(problems.length ? 1 : 0)
