// Takes the credentials out of a pasted request. A workflow is shared, exported and kept for good, so none goes into it.
import type { Auth, Secrets } from '../nodes/call/connection'
import { isCredentialName } from '../nodes/call/credential-names'
import { isObject, type Json } from '../value'
import { type Pair, splitAt } from './request'

export interface SignIn {
  auth: Auth
  secrets: Secrets
}

export class Credentials {
  /** Such as "the header Authorization". */
  readonly taken: string[] = []
  /** The likeliest of them, as a connection would hold it. */
  signIn: SignIn | undefined

  takeUser(user: string): void {
    const [username, password = ''] = splitAt(user, ':')
    this.taken.push('the user name and password')
    this.signIn = { auth: { type: 'basic' }, secrets: { username, password } }
  }

  withoutHeaders(headers: Pair[]): Pair[] {
    return headers.filter(([name, value]) => {
      if (!isSecret(name)) return true
      this.taken.push(`the header ${name}`)
      if (name.toLowerCase() === 'authorization') this.signIn = signInBy(value)
      else if (!/cookie|[cx]srf/i.test(name)) this.signIn ??= byKey('header', name, value)
      return false
    })
  }

  isTakenFromQuery(name: string, value: string): boolean {
    if (!isSecret(name)) return false
    this.taken.push(`the query parameter ${name}`)
    this.signIn ??= byKey('query', name, value)
    return true
  }

  /** In a body, a bare `key` is mostly the name of something. */
  isTakenFromBody(name: string): boolean {
    const isTaken = isCredentialName(name)
    if (isTaken) this.taken.push(`the field ${name}`)
    return isTaken
  }

  withoutFields(body: Json): Json {
    if (Array.isArray(body)) return body.map((item) => this.withoutFields(item))
    if (!isObject(body)) return body
    const kept = Object.entries(body).filter(
      ([name, value]) => typeof value !== 'string' || !this.isTakenFromBody(name),
    )
    return Object.fromEntries(kept.map(([name, value]) => [name, this.withoutFields(value)]))
  }
}

function isSecret(name: string): boolean {
  return name.toLowerCase() === 'key' || isCredentialName(name)
}

function byKey(place: 'header' | 'query', name: string, key: string): SignIn {
  return { auth: { type: 'api_key', in: place, name }, secrets: { key } }
}

function signInBy(authorization: string): SignIn {
  const [scheme, token = ''] = splitAt(authorization, ' ')
  if (scheme.toLowerCase() === 'bearer') return { auth: { type: 'bearer' }, secrets: { token: token.trim() } }
  return byKey('header', 'Authorization', authorization)
}
