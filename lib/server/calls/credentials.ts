// Puts a call under its connection's base URL, and adds the credentials.
import type { HttpSettings } from '../../nodes/call/connection'
import { mergeHeaders, withQuery } from '../../nodes/call/target'
import type { OutboundCall } from '../outbound'
import type { OpenConnection } from './connection-store'
import { giveUp } from './give-up'
import { SHORTEST_SECRET } from './scrub'

type HttpConnection = OpenConnection<HttpSettings>

/** A whole address is taken only on the connection's own host. */
export function addressUnder({ name, settings: { baseUrl } }: HttpConnection, url: string): string {
  const path = url === '' || url.startsWith('?') ? url : `/${url.replace(/^\/+/, '')}`
  const address = /^[a-z][a-z\d+.-]*:\/\//i.test(url)
    ? url
    : (path.startsWith('/') ? baseUrl.replace(/\/+$/, '') : baseUrl) + path
  if (URL.parse(address)?.origin === new URL(baseUrl).origin) return address
  throw giveUp('wrong_host', `The URL is not on the host of the connection "${name}"`)
}

export function withCredentials(call: OutboundCall, connection: HttpConnection): OutboundCall {
  const { auth } = connection.settings
  const signed = (name: string, value: string): OutboundCall => ({
    ...call,
    headers: mergeHeaders(call.headers, { [name]: value }),
    keyParameters: [],
  })
  switch (auth.type) {
    case 'none':
      return call
    case 'api_key': {
      const key = required(connection, connection.secrets.key)
      if (auth.in === 'header') return signed(auth.name, key)
      return { ...call, url: withParameter(call.url, auth.name, key), keyParameters: [auth.name] }
    }
    case 'basic':
      required(connection, connection.secrets.username || connection.secrets.password)
      return signed('Authorization', `Basic ${basicOf(connection)}`)
    case 'bearer':
      return signed('Authorization', `Bearer ${required(connection, connection.secrets.token)}`)
    default:
      return signed('Authorization', `Bearer ${required(connection, connection.token?.accessToken)}`)
  }
}

/** All that must not come back in a reply. */
export function secretsOf(connection: HttpConnection): string[] {
  const { username, ...others } = connection.secrets
  const { accessToken, refreshToken } = connection.token ?? {}
  // With a real password, the user name is an account's id, which replies rightly hold. Without one, it is the key.
  const isKey = (others.password ?? '').length < SHORTEST_SECRET
  const basic = connection.settings.auth.type === 'basic' ? [basicOf(connection), isKey ? username : undefined] : []
  // A key may be entered with its scheme, as "Token abc".
  const bareKey = others.key?.split(' ').at(-1)
  return [...Object.values(others), bareKey, accessToken, refreshToken, ...basic].filter((text) => text !== undefined)
}

/** Leaves the rest of the query as it is written, which URLSearchParams would not. */
export function withParameter(url: string, name: string, value: string): string {
  const [, address = '', query = ''] = /^([^?#]*)\??([^#]*)/.exec(url) ?? []
  const others = query.split('&').filter((pair) => pair !== '' && !new URLSearchParams(pair).has(name))
  const encoded = [name, value].map((text) => encodeURIComponent(text.toWellFormed())) as [string, string]
  return withQuery(`${address}?${others.join('&')}`, [encoded])
}

function basicOf({ secrets: { username = '', password = '' } }: HttpConnection): string {
  return Buffer.from(`${username}:${password}`).toString('base64')
}

function required({ name }: HttpConnection, secret: string | undefined): string {
  if (secret) return secret
  throw giveUp('credentials_missing', `The connection "${name}" has no credentials yet. Enter them on its page`)
}
