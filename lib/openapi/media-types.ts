import type { BodyType } from '../nodes/call/operation'

export const JSON_TYPE = 'application/json'
export const FORM_TYPE = 'application/x-www-form-urlencoded'
export const MULTIPART_TYPE = 'multipart/form-data'

export function essenceOf(mediaType: string): string {
  return (mediaType.split(';')[0] ?? '').trim().toLowerCase()
}

/** Such as `image/*`, or a list: it cannot be sent as a Content-Type. */
export function isRange(mediaType: string): boolean {
  return /[*,]/.test(essenceOf(mediaType))
}

export function bodyTypeOf(mediaType: string): BodyType {
  const essence = essenceOf(mediaType)
  if (/[/+]json$/.test(essence)) return 'json'
  if (essence === FORM_TYPE) return 'form'
  if (essence === MULTIPART_TYPE) return 'multipart'
  return /^text\/|[/+](xml|yaml|x-yaml|x-ndjson|jsonl|graphql|jwt|sql)$/.test(essence) ? 'text' : 'file'
}

const PREFERRED: BodyType[] = ['json', 'multipart', 'form', 'text', 'file']

/** Plain JSON comes before its dialects, such as JSON Patch. */
export function preferredOf(mediaTypes: string[]): string | undefined {
  const rank = (type: string): number => (essenceOf(type) === JSON_TYPE ? -1 : PREFERRED.indexOf(bodyTypeOf(type)))
  return mediaTypes.toSorted((one, other) => rank(one) - rank(other))[0]
}
