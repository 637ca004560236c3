import { type Board, SHOP } from './board'
import { cookieOf } from './browser'
import { attempt, note, repeat, time } from './figures'

const PAGES = [
  ...['/p/shop', '/inbox', '/p/shop/R-1', '/p/shop/T-1', '/p/shop/new', '/p/shop/queue'],
  ...['/p/shop/audit', '/p/shop/rules', '/p/shop/metrics', '/p/shop/knowledge'],
  '/p/shop/settings',
  '/p/shop/search?q=refund',
]

/** A day that lies `share` of the way back through the seeded history. */
function dayOf({ cards }: Board, share: number): string {
  return new Date(Date.now() - share * cards * 20 * 60_000).toISOString().slice(0, 10)
}

function callsOf(board: Board): Record<string, string> {
  const log = `${SHOP}/events?order=newest`
  return {
    'who am I': '/me',
    'the tiles': `${SHOP}/board`,
    'open decisions': `${SHOP}/decisions`,
    inbox: '/inbox',
    'search, many hits': `${SHOP}/search?q=refund`,
    'search, no hit': `${SHOP}/search?q=zeppelin`,
    'similar work': `${SHOP}/similar?text=Export+every+refund`,
    'audit log': log,
    'audit log by card': `${log}&subject=T-1`,
    'audit log by type': `${log}&type=project`,
    'audit log by a busy actor': `${log}&actor=coder`,
    'audit log by a rare actor': `${log}&actor=token`,
    'audit log of one day': `${log}&from=${dayOf(board, 0.5)}&until=${dayOf(board, 0.5)}`,
    'audit log until a day': `${log}&until=${dayOf(board, 0.5)}`,
  }
}

/** A page counts until the last byte of its HTML, which holds all that it shows. */
export async function measurePages(board: Board): Promise<void> {
  const cookie = await cookieOf(board)
  async function measure(name: string, path: string, times: number): Promise<void> {
    const read = async () => (await board.send(path, { headers: { cookie } })).text()
    note(name, await repeat({ times, warmUp: 2 }, () => time(read)), board.cards)
  }
  for (const path of PAGES) await attempt(path, () => measure(`page ${path}`, path, 7))
  for (const [name, path] of Object.entries(callsOf(board))) {
    await attempt(name, () => measure(`REST: ${name}`, `/api/v1${path}`, 10))
  }
}
