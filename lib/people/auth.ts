import { db } from '@/lib/db/client'
import { sha256 } from '@/lib/digest'
import { instanceSecret } from '@/lib/encryption'
import { once } from '@/lib/once'

export const SESSION_SECONDS = 30 * 24 * 3_600

/** Browsers share cookies between ports, so each instance names its own. */
export function cookiePrefix(): string {
  return `countersign-${sha256(`cookie:${instanceSecret()}`).slice(0, 8)}`
}

async function createAuth() {
  const [{ betterAuth }, { prismaAdapter }] = await Promise.all([
    import('better-auth/minimal'),
    import('better-auth/adapters/prisma'),
  ])
  return betterAuth({
    baseURL: process.env.COUNTERSIGN_URL || 'http://localhost',
    secret: instanceSecret(),
    database: prismaAdapter(db, { provider: 'postgresql' }),
    emailAndPassword: { enabled: true, disableSignUp: true },
    user: { additionalFields: { admin: { type: 'boolean', input: false } } },
    session: { expiresIn: SESSION_SECONDS, disableSessionRefresh: true },
    advanced: {
      cookiePrefix: cookiePrefix(),
      // Whether a cookie is Secure depends on how each browser reached the board.
      useSecureCookies: false,
      database: { joins: true },
      ipAddress: { disableIpTracking: true },
    },
    logger: { disabled: true },
    telemetry: { enabled: false },
  })
}

/** better-auth, as a library: its own HTTP routes are not served. */
export function loadAuth(): ReturnType<typeof createAuth> {
  return once('auth', createAuth)
}
