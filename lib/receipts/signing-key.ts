import { createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject } from 'node:crypto'
import { type Db, db } from '@/lib/db/client'
import { decrypt, encrypt } from '@/lib/encryption'
import { keyIdOf } from './envelope'

export type PublicKey = { keyId: string; algorithm: 'Ed25519'; publicKey: string }

/** The board's key, made when it is first needed. Of two that are made at once, one is kept. */
export async function signingKey(client: Db = db): Promise<KeyObject> {
  const stored = await client.signingKey.findFirst()
  if (stored) return createPrivateKey(await decrypt(stored.privateKey))
  const pem = generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' })
  const data = { privateKey: await encrypt(pem.toString()) }
  await client.signingKey.createMany({ data, skipDuplicates: true })
  return signingKey(client)
}

export async function viewPublicKey(): Promise<PublicKey> {
  const key = createPublicKey(await signingKey())
  const publicKey = key.export({ type: 'spki', format: 'pem' }).toString()
  return { keyId: keyIdOf(key), algorithm: 'Ed25519', publicKey }
}
