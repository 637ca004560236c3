import { createPublicKey, type KeyObject } from 'node:crypto'
import { readFile } from 'node:fs/promises'
import { Failure } from '@/lib/failure'
import { textOf } from '@/lib/rules/source'

const PEM = /-----BEGIN PUBLIC KEY-----(.*?)-----END PUBLIC KEY-----/s

/** The board's public key, from a PEM file, from the saved answer of the API, or as the text itself. */
export async function readKey(given: string): Promise<KeyObject> {
  const text = PEM.test(given) ? given : await readText(given)
  const body = text.match(PEM)?.[1]?.replace(/\\[rn]/g, '') ?? ''
  try {
    const key = createPublicKey({ key: Buffer.from(body, 'base64'), format: 'der', type: 'spki' })
    if (key.asymmetricKeyType === 'ed25519') return key
  } catch {
    // Said below.
  }
  throw new Failure(
    'invalid',
    "That is not an Ed25519 public key. The board's queue page has its key.",
  )
}

async function readText(path: string): Promise<string> {
  const bytes = await readFile(path).catch(() => {
    throw new Failure('not_found', "The key file {path} can't be read.", { path })
  })
  return textOf({ content: bytes })
}
