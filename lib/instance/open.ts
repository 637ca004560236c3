import type { Lifetime } from '@/lib/instance/lifetime'
import { migrate } from '@/lib/instance/migrate'
import { dataPath } from '@/lib/instance/paths'
import { startCluster } from '@/lib/instance/postgres/cluster'
import { withConnection } from '@/lib/instance/postgres/connection'
import { derive, secretHome, settleSecret } from '@/lib/instance/secret'

/** The URL of the server that was named, or else of the private cluster, which it starts. */
export async function openDatabase(lifetime: Lifetime): Promise<string> {
  return process.env.DATABASE_URL || lifetime.keep(await startCluster(dataPath('postgres'))).url
}

/** Makes the database ready, and sets the variables that the web server and the worker read. */
export async function openInstance(lifetime: Lifetime): Promise<{ hasUsers: boolean }> {
  const url = await openDatabase(lifetime)
  await migrate(url)
  return withConnection(url, async (client) => {
    const secret = await settleSecret(client, secretHome())
    process.env.DATABASE_URL = url
    process.env.COUNTERSIGN_SECRET = secret
    process.env.COUNTERSIGN_SETUP_TOKEN ||= derive(secret, 'setup')
    const { rowCount } = await client.query('select from "User" limit 1')
    return { hasUsers: rowCount === 1 }
  })
}
