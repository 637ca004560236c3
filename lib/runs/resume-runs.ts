import { db } from '@/lib/db/client'
import { withdrawDecisions } from '@/lib/decisions/withdraw-decisions'
import { asBoard } from '@/lib/projects/transaction'
import { schedule } from '@/lib/schedule/schedule'
import { requeueRuns } from './wait-run'

/** Lets every run that waits for the model try again. */
export async function resumeAfterModelFix(): Promise<void> {
  const projects = await db.project.findMany({
    where: { runs: { some: { state: 'waiting', waitsFor: 'model' } } },
    select: { id: true, slug: true },
  })
  for (const { id, slug } of projects) {
    await asBoard(id, async (tx) => {
      await withdrawDecisions(tx, { subject: slug, content: { path: ['cause'], equals: 'model' } })
      await requeueRuns(tx, { waitsFor: 'model' })
      await schedule(tx)
    })
  }
}
