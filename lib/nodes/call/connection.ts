// What a connection is made of. Its settings can be read by authors, and its secrets by nobody.
import { z } from 'zod'
import { limits } from '../../limits'
import { isEqual, type Json } from '../../value'
import { duration, wholeNumber } from '../settings'

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/

const line = z
  .string()
  .trim()
  .min(1)
  .max(2000)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'must not hold control characters')

const webUrl = line
  .pipe(
    z.url({ protocol: /^https?$/, error: 'must be a whole address that starts with https:// or http://', abort: true }),
  )
  .refine((text) => !new URL(text).username && !new URL(text).password, 'must not hold a user name or a password')

/** `client_secret` above all: settings are no place for it. */
const SET_FOR_YOU = /^(client_(id|secret)|code_challenge(_method)?|grant_type|redirect_uri|response_type|scope|state)$/

const oauth = {
  tokenUrl: webUrl,
  clientId: line,
  scope: line.optional(),
  /** Providers must take the client's secret as Basic authentication, but some take it only in the body. */
  clientAuth: z.enum(['basic', 'body']).default('basic'),
  /** What else a provider asks for, such as `audience` or `access_type`. */
  parameters: z
    .record(line, line)
    .superRefine((parameters, context) => {
      const name = Object.keys(parameters).find((key) => SET_FOR_YOU.test(key))
      if (name) context.addIssue(`must not hold ${name}, which is set for you`)
    })
    .default({}),
}

export const authSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('none') }),
  z
    .strictObject({ type: z.literal('api_key'), in: z.enum(['header', 'query']).default('header'), name: line })
    .refine((auth) => auth.in === 'query' || HEADER_NAME.test(auth.name), {
      path: ['name'],
      error: "must be a header's name, such as X-API-Key, without a colon or spaces",
    }),
  z.strictObject({ type: z.literal('basic') }),
  z.strictObject({ type: z.literal('bearer') }),
  z.strictObject({ type: z.literal('oauth_client'), ...oauth }),
  z.strictObject({ type: z.literal('oauth_code'), ...oauth, authorizeUrl: webUrl }),
])

const window = duration(limits.callWindowMs)

/** At most `count` calls begin within any stretch of the length `per`. It stays as written, so that it can be edited. */
const rateLimit = z.strictObject({
  count: wholeNumber(limits.callsPerWindow),
  per: z.string().superRefine((text, context) => {
    for (const { message } of window.safeParse(text).error?.issues ?? []) context.addIssue(message)
  }),
})

export const connectionSettingsSchema = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('http'),
    baseUrl: webUrl.refine((text) => !/[?#]/.test(text), 'must not have a query'),
    auth: authSchema.default({ type: 'none' }),
    /** What the Test button asks for with a GET. */
    testPath: line.optional(),
    rateLimit: rateLimit.optional(),
  }),
  z.strictObject({
    kind: z.literal('postgres'),
    host: line,
    port: wholeNumber({ min: 1, max: 65_535 }).default(5432),
    database: line,
    user: line,
    tls: z.enum(['verify', 'unverified', 'off']).default('verify'),
    isReadOnly: z.boolean().default(true),
    rateLimit: rateLimit.optional(),
  }),
])

const secret = z.string().max(20_000).optional()

export const secretsSchema = z.strictObject({
  key: secret,
  username: secret,
  password: secret,
  token: secret,
  clientSecret: secret,
})

export type ConnectionSettings = z.infer<typeof connectionSettingsSchema>
export type HttpSettings = Extract<ConnectionSettings, { kind: 'http' }>
export type PostgresSettings = Extract<ConnectionSettings, { kind: 'postgres' }>
export type Auth = z.infer<typeof authSchema>
export type OAuth = Extract<Auth, { tokenUrl: string }>
export type RateLimit = z.infer<typeof rateLimit>
export type Secrets = z.infer<typeof secretsSchema>
export type SecretName = keyof Secrets

const secretsOfAuth: Record<Auth['type'], SecretName[]> = {
  none: [],
  api_key: ['key'],
  basic: ['username', 'password'],
  bearer: ['token'],
  oauth_client: ['clientSecret'],
  oauth_code: ['clientSecret'],
}

export function secretNamesOf(settings: ConnectionSettings): SecretName[] {
  return settings.kind === 'postgres' ? ['password'] : secretsOfAuth[settings.auth.type]
}

/** A database may trust its network, and a client that people sign in to may have no secret. */
export function lacksSecrets(settings: ConnectionSettings, secrets: Secrets): boolean {
  if (settings.kind === 'postgres' || settings.auth.type === 'none' || settings.auth.type === 'oauth_code') return false
  return !secretNamesOf(settings).some((name) => secrets[name])
}

/** Its OAuth settings, if it is one that a person signs in to. */
export function signInOf(settings: ConnectionSettings): Extract<Auth, { type: 'oauth_code' }> | undefined {
  return settings.kind === 'http' && settings.auth.type === 'oauth_code' ? settings.auth : undefined
}

export function addressOf(settings: ConnectionSettings): string {
  return settings.kind === 'http' ? settings.baseUrl : `${settings.host}:${settings.port}/${settings.database}`
}

/** Where the secrets may go, and how. When this changes, they have to be entered again. */
export function bindingOf(settings: ConnectionSettings): string {
  if (settings.kind === 'postgres') return `postgres ${settings.host.toLowerCase()}:${settings.port} ${settings.tls}`
  const { baseUrl, auth } = settings
  // All of the token URL: at another path of the same host, the client's secret could be published.
  return [auth.type, new URL(baseUrl).origin, ...('tokenUrl' in auth ? [auth.tokenUrl] : [])].join(' ')
}

/** Whether an OAuth token that was had under one of these is also the right one under the other. */
export function keepsToken(before: ConnectionSettings, after: ConnectionSettings): boolean {
  const termsOf = (settings: ConnectionSettings): Json => {
    if (settings.kind !== 'http' || !('tokenUrl' in settings.auth)) return null
    const { clientId, scope = null, parameters } = settings.auth
    return { clientId, scope, parameters }
  }
  return bindingOf(before) === bindingOf(after) && isEqual(termsOf(before), termsOf(after))
}
