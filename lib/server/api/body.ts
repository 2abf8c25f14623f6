import { limits } from '../../limits'
import type { Json } from '../../value'
import { ServiceError } from '../services/errors'
import { parseJsonText, tooLarge } from '../services/input'

/** No body counts as `{}`. */
export async function readJsonBody(request: Request, maxBytes: number): Promise<Json> {
  const bytes = await readBody(request, maxBytes)
  return bytes.length === 0 ? {} : parseJsonText(decode(bytes), maxBytes)
}

/** A CSV or xlsx file. */
export async function readSheetFile(request: Request): Promise<Blob> {
  return new Blob([await readBody(request, limits.sheet.bytes)])
}

/** Refuses a body as soon as it is over the limit. */
export async function readBody({ headers, body }: Request, maxBytes: number): Promise<Uint8Array<ArrayBuffer>> {
  if (Number(headers.get('content-length')) > maxBytes) throw tooLarge(maxBytes)
  if (!body) return new Uint8Array()

  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of body.values({ preventCancel: true })) {
    size += chunk.length
    if (size > maxBytes) break
    chunks.push(chunk)
  }
  if (size > maxBytes) {
    // The rest is thrown away as it comes. Left unread, it would hold up the next call on this connection.
    body.pipeTo(new WritableStream()).catch(() => undefined)
    throw tooLarge(maxBytes)
  }
  return Buffer.concat(chunks)
}

function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    throw new ServiceError(400, { code: 'invalid_json', message: 'The body is not UTF-8, which JSON must be.' })
  }
}
