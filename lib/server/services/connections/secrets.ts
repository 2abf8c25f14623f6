// Secrets as people paste them. No message here may quote one.
import { type ConnectionSettings, type SecretName, type Secrets, secretNamesOf } from '../../../nodes/call/connection'
import { invalid } from '../errors'

const labels: Record<SecretName, string> = {
  key: 'The key',
  username: 'The user name',
  password: 'The password',
  token: 'The token',
  clientSecret: 'The client secret',
}

/** One that is left out is kept, and one that is empty is removed. */
export function mergeSecrets(settings: ConnectionSettings, stored: Secrets, given: Secrets): Secrets {
  const entered = (Object.entries(given) as [SecretName, string | undefined][]).flatMap(([name, text]) =>
    text === undefined ? [] : { name, text: tidy(name, text) },
  )
  const problems = entered.flatMap(({ name, text }) => {
    const complaint = text && complaintAbout(name, text, settings)
    return complaint ? { field: `secrets.${name}`, message: `${labels[name]} ${complaint}` } : []
  })
  if (problems.length > 0) throw invalid('invalid_input', problems)

  const merged = { ...stored, ...Object.fromEntries(entered.map(({ name, text }) => [name, text])) }
  return Object.fromEntries(Object.entries(merged).filter(([, text]) => text !== ''))
}

function tidy(name: SecretName, text: string): string {
  // A space may be part of a password. The end of the line that it was copied from is not.
  if (name === 'password') return text.replace(/\r?\n$/, '')
  return name === 'token' ? text.trim().replace(/^Bearer\s+/i, '') : text.trim()
}

function complaintAbout(name: SecretName, text: string, settings: ConnectionSettings): string | undefined {
  if (!secretNamesOf(settings).includes(name)) return 'is not used by this kind of authentication'
  if (/[\p{Cc}\p{Cs}]/u.test(text)) return 'has a line break or another control character in it'
  if (name === 'username' && text.includes(':')) return 'cannot hold a colon'
  const isHeader =
    name === 'token' || (settings.kind === 'http' && 'in' in settings.auth && settings.auth.in === 'header')
  if (isHeader && /[^\x20-\x7e]/.test(text)) {
    return 'has a character that a header cannot hold, such as an accent, an ellipsis or an invisible mark. Copy it again'
  }
  return undefined
}
