// A connection as its form holds it: flat, as typed, and keeping what was entered for a kind that is not chosen now.
import type { z } from 'zod'
import {
  type Auth,
  type ConnectionSettings,
  type connectionSettingsSchema,
  type Secrets,
  secretNamesOf,
} from '@/lib/nodes/call/connection'

type SettingsInput = z.input<typeof connectionSettingsSchema>
type HttpInput = Extract<SettingsInput, { kind: 'http' }>
type PostgresSettings = Extract<ConnectionSettings, { kind: 'postgres' }>

/** As much of the settings as is known. */
export type PartialSettings =
  (Partial<Omit<HttpInput, 'auth'>> & { auth?: Partial<NonNullable<HttpInput['auth']>> }) | Partial<PostgresSettings>

const blank = {
  title: '',
  kind: 'http' as ConnectionSettings['kind'],
  baseUrl: '',
  testPath: '',
  type: 'none' as Auth['type'],
  in: 'header' as 'header' | 'query',
  name: '',
  authorizeUrl: '',
  tokenUrl: '',
  clientId: '',
  clientAuth: 'basic' as 'basic' | 'body',
  scope: '',
  /** A `name=value` on each line. */
  parameters: '',
  host: '',
  port: '5432',
  database: '',
  user: '',
  tls: 'verify' as PostgresSettings['tls'],
  isReadOnly: true,
  count: '',
  per: 'PT1M',
  /** Only those that were typed, or removed. */
  secrets: {} as Secrets,
}

export type Draft = typeof blank

export function toDraft(title = '', settings: PartialSettings = {}): Draft {
  const { auth, rateLimit, port, ...plain } = { auth: undefined, port: undefined, ...settings }
  const { parameters, ...credentials } = { parameters: undefined, ...auth }
  const given = {
    ...plain,
    ...credentials,
    port: port?.toString(),
    count: rateLimit?.count.toString(),
    per: rateLimit?.per,
    parameters: Object.entries(parameters ?? {})
      .map((pair) => pair.join('='))
      .join('\n'),
  }
  return { ...blank, ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)), title }
}

export function toInput(draft: Draft): { title: string; settings: ConnectionSettings; secrets: Secrets } {
  const settings = toSettings(draft)
  const secrets = Object.fromEntries(secretNamesOf(settings).map((name) => [name, draft.secrets[name]]))
  return { title: draft.title, settings, secrets }
}

/** It has the shape of settings. Whether its values are valid is for the server to say. */
export function toSettings(draft: Draft): ConnectionSettings {
  const { kind, baseUrl, testPath, host, port, database, user, tls, isReadOnly, count, per } = draft
  const rateLimit = count.trim() ? { count: Number(count), per } : undefined
  if (kind === 'postgres') return { kind, host, port: Number(port), database, user, tls, isReadOnly, rateLimit }
  return { kind, baseUrl, auth: toAuth(draft), testPath: testPath.trim() || undefined, rateLimit }
}

function toAuth(draft: Draft): Auth {
  const { type, authorizeUrl, tokenUrl, clientId, clientAuth, scope } = draft
  const oauth = {
    tokenUrl,
    clientId,
    clientAuth,
    scope: scope.trim() || undefined,
    parameters: toPairs(draft.parameters),
  }
  switch (type) {
    case 'api_key':
      return { type, in: draft.in, name: draft.name }
    case 'oauth_client':
      return { type, ...oauth }
    case 'oauth_code':
      return { type, ...oauth, authorizeUrl }
    default:
      return { type }
  }
}

function toPairs(text: string): Record<string, string> {
  const lines = text.split('\n').filter((line) => line.trim())
  return Object.fromEntries(
    lines.map((line) => {
      const [name = '', ...value] = line.split('=')
      return [name.trim(), value.join('=').trim()]
    }),
  )
}
