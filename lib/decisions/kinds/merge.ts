import { sendToCoder } from '@/lib/cards/send-to-coder'
import { enqueue } from '@/lib/jobs/enqueue'
import { cancelSubject, cardOf, type Kind } from './kind'

export const merge: Kind = {
  async approve(tx) {
    enqueue(tx, 'land', 0, { queue: `land:${tx.project.id}` })
  },
  async revise(tx, decision, { comment }) {
    await sendToCoder(tx, await cardOf(tx, decision), 'comment', comment)
  },
  reject: cancelSubject,
}
