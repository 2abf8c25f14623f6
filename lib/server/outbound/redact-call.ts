import { PATH_KEY_LENGTH } from './redact'

export const HIDDEN = '[hidden]'
export const SECRET_NAME = /password|passwd|secret|token|api[_-]?key|signature/i

export function withoutSecrets(address: string, keyParameters?: string[]): string {
  return URL.canParse(address) ? urlWithoutSecrets(new URL(address), keyParameters) : HIDDEN
}

/**
 * A URL without the parts in which services take a key: credentials, the values of its query, long path segments.
 * With `keyParameters`, a connection holds the key, so the rest can be shown.
 */
export function urlWithoutSecrets(url: URL, keyParameters?: string[]): string {
  const { origin, pathname, search } = url
  const isShown = (name: string): boolean => keyParameters?.includes(name) === false && !SECRET_NAME.test(name)
  const path = pathname.split('/').map((part) => (part.length >= PATH_KEY_LENGTH && !keyParameters ? HIDDEN : part))
  const query = (search ? [...url.searchParams] : []).map(([name, value]) => {
    if (isShown(name)) return `${name}=${encodeURIComponent(value)}`
    return value === '' ? HIDDEN : `${name}=${HIDDEN}`
  })
  return origin + path.join('/') + (query.length > 0 ? `?${query.join('&')}` : '')
}

/** Whoever has a callback's URL can answer it. */
export function withoutCallbackTokens(text: string): string {
  return text.replace(/((?:\/|%2F)callbacks(?:\/|%2F))[\w.~-]+/gi, `$1${HIDDEN}`)
}
