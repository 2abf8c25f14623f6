import { PATH_KEY_LENGTH } from './redact'

const HIDDEN = '[hidden]'

/** A URL without the parts in which services take a key: credentials, the values of its query, long path segments. */
export function withoutSecrets(address: string): string {
  if (!URL.canParse(address)) return HIDDEN
  const { origin, pathname, searchParams } = new URL(address)
  const path = pathname.split('/').map((segment) => (segment.length >= PATH_KEY_LENGTH ? HIDDEN : segment))
  const query = [...searchParams].map(([name, value]) => (value === '' ? HIDDEN : `${name}=${HIDDEN}`))
  return origin + path.join('/') + (query.length > 0 ? `?${query.join('&')}` : '')
}
