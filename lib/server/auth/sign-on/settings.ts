import { z } from 'zod'
import { StartupError } from '../../startup-error'

export interface SignOnSettings {
  /** What the button calls the provider. */
  name: string
  issuer: URL
  clientId: string
  /** A public client has none. */
  clientSecret: string | undefined
  scopes: string
  groupsClaim: string
  adminGroup: string | undefined
  authorGroup: string | undefined
  /** People with an address at one of these get an account when they first sign in. */
  joinDomains: string[]
  /** For a provider that checks addresses but does not say so. */
  trustsEmail: boolean
  isOnlyWay: boolean
}

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]']
const toggle = z.stringbool({ error: 'must be true or false' }).optional()

export const signOnVariables = z.object({
  THROUGHLINE_OIDC_ISSUER: z.url({ protocol: /^https?$/, error: 'must be an https address' }).optional(),
  THROUGHLINE_OIDC_CLIENT_ID: z.string().optional(),
  THROUGHLINE_OIDC_CLIENT_SECRET: z.string().optional(),
  THROUGHLINE_OIDC_NAME: z.string().optional(),
  THROUGHLINE_OIDC_SCOPES: z.string().optional(),
  THROUGHLINE_OIDC_GROUPS_CLAIM: z.string().optional(),
  THROUGHLINE_OIDC_ADMIN_GROUP: z.string().trim().toLowerCase().optional(),
  THROUGHLINE_OIDC_AUTHOR_GROUP: z.string().trim().toLowerCase().optional(),
  THROUGHLINE_OIDC_JOIN_DOMAINS: z.string().toLowerCase().optional(),
  THROUGHLINE_OIDC_TRUST_EMAIL: toggle,
  THROUGHLINE_OIDC_ONLY: toggle,
})

export function readSignOnSettings(env: z.output<typeof signOnVariables>): SignOnSettings | undefined {
  const given = signOnVariables.keyof().options.find((name) => env[name] !== undefined)
  if (!given) return undefined
  const { THROUGHLINE_OIDC_ISSUER: address, THROUGHLINE_OIDC_CLIENT_ID: clientId } = env
  if (!address) throw new StartupError(`${given} is set, so THROUGHLINE_OIDC_ISSUER must be too.`)
  if (!clientId) throw new StartupError(`${given} is set, so THROUGHLINE_OIDC_CLIENT_ID must be too.`)
  const issuer = new URL(address)
  if (issuer.protocol === 'http:' && !LOOPBACK.includes(issuer.hostname)) {
    throw new StartupError('THROUGHLINE_OIDC_ISSUER must be an https address, unless it is on this machine.')
  }
  return {
    name: env.THROUGHLINE_OIDC_NAME ?? 'single sign-on',
    issuer,
    clientId,
    clientSecret: env.THROUGHLINE_OIDC_CLIENT_SECRET,
    scopes: [...new Set(['openid', ...wordsOf(env.THROUGHLINE_OIDC_SCOPES ?? 'email profile')])].join(' '),
    groupsClaim: env.THROUGHLINE_OIDC_GROUPS_CLAIM ?? 'groups',
    adminGroup: env.THROUGHLINE_OIDC_ADMIN_GROUP,
    authorGroup: env.THROUGHLINE_OIDC_AUTHOR_GROUP,
    joinDomains: wordsOf(env.THROUGHLINE_OIDC_JOIN_DOMAINS).map((domain) => domain.replace(/^@/, '')),
    trustsEmail: env.THROUGHLINE_OIDC_TRUST_EMAIL ?? false,
    isOnlyWay: env.THROUGHLINE_OIDC_ONLY ?? false,
  }
}

function wordsOf(text = ''): string[] {
  return text.split(/[\s,]+/).filter(Boolean)
}
