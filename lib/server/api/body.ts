import type { Json } from '../../value'
import { ServiceError } from '../services/errors'
import { parseJsonText, tooLarge } from '../services/input'

/** Reads a JSON body, stopping as soon as it is over the limit. No body counts as `{}`. */
export async function readJsonBody(request: Request, maxBytes: number): Promise<Json> {
  if (Number(request.headers.get('content-length')) > maxBytes) throw tooLarge(maxBytes)

  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of request.body ?? []) {
    size += chunk.length
    if (size > maxBytes) throw tooLarge(maxBytes)
    chunks.push(chunk)
  }
  return size === 0 ? {} : parseJsonText(decode(Buffer.concat(chunks)), maxBytes)
}

function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    throw new ServiceError(400, { code: 'invalid_json', message: 'The body is not UTF-8, which JSON must be.' })
  }
}
