import { serveStatic } from '@hono/node-server/serve-static'
import { Hono } from 'hono/tiny'

export const ASSETS = '/_next/static/'

/** Next would compress each script anew for each browser. These were compressed by the build. */
export function assetsIn(root: string): Hono {
  return new Hono().use(
    serveStatic({
      root,
      precompressed: true,
      rewriteRequestPath: (path) => path.slice(ASSETS.length),
      // A file's name holds the hash of its content.
      onFound: (_, { header }) => header('cache-control', 'public, max-age=31536000, immutable'),
    }),
  )
}
