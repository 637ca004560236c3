import { type Board, SHOP } from './board'
import { note, repeat, time } from './figures'

const OFTEN = { times: 200, warmUp: 50 }

export async function measureRest({ call, cards }: Board): Promise<void> {
  note('list', await repeat(OFTEN, () => time(() => call('GET', `${SHOP}/cards`))), cards)
  const file = (turn: number) =>
    call('POST', `${SHOP}/requirements`, { title: `Need ${turn}`, body: 'Soon.', draft: true })
  note('file', await repeat(OFTEN, (turn) => time(() => file(turn))), cards)
}
