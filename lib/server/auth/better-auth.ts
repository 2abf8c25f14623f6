import { betterAuth } from 'better-auth'
import { prismaAdapter } from 'better-auth/adapters/prisma'
import { admin } from 'better-auth/plugins'
import { limits } from '../../limits'
import type { Config } from '../config'
import type { Db } from '../db/types'

/** Set by our server from the socket, whatever the client sent under this name. */
export const CLIENT_ADDRESS_HEADER = 'x-throughline-client'

const PASSWORD_TRIES = { window: 60, max: 20 }

export type Auth = ReturnType<typeof createAuth>

// The return type is left to inference: better-auth derives its API from the plugins.
export function createAuth(db: Db, secret: string, { publicUrl, databaseUrl }: Config) {
  return betterAuth({
    appName: 'Throughline',
    secret,
    baseURL: publicUrl,
    trustedOrigins: sameOrigin,
    database: prismaAdapter(db, { provider: databaseUrl ? 'postgresql' : 'sqlite' }),
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      minPasswordLength: limits.passwordLength.min,
      maxPasswordLength: limits.passwordLength.max,
    },
    rateLimit: { enabled: true, customRules: { '/sign-in/email': PASSWORD_TRIES, '/change-password': PASSWORD_TRIES } },
    advanced: {
      cookiePrefix: 'throughline',
      useSecureCookies: publicUrl.startsWith('https:'),
      ipAddress: { ipAddressHeaders: [CLIENT_ADDRESS_HEADER] },
    },
    telemetry: { enabled: false },
    logger: { level: 'error' },
    plugins: [admin({ defaultRole: 'member', bannedUserMessage: 'This account has been deactivated. Ask an admin.' })],
  })
}

/** A page that this server served may sign in, under whichever name the server was reached. */
function sameOrigin(request?: Request): string[] {
  const host = request?.headers.get('host')
  return host ? [`http://${host}`, `https://${host}`] : []
}
