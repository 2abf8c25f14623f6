import { finished } from 'node:stream'
import { limits } from '../../limits'
import type { Json } from '../../value'
import { decodeUtf8 } from '../../value'
import { ServiceError } from '../services/errors'
import { parseJsonText, tooLarge } from '../services/input'
import type { Incoming } from './incoming'

/** No body counts as `{}`. */
export async function readJsonBody(request: Incoming, maxBytes: number): Promise<Json> {
  const bytes = await readBody(request, maxBytes)
  return bytes.length === 0 ? {} : parseJsonText(decode(bytes), maxBytes)
}

/** A CSV or xlsx file. */
export async function readSheetFile(request: Incoming): Promise<Blob> {
  return new Blob([await readBody(request, limits.sheet.bytes)])
}

/** Refuses a body as soon as it is over the limit. */
export function readBody(request: Incoming, maxBytes: number): Promise<Uint8Array<ArrayBuffer>> {
  return new Promise((resolve, reject) => {
    if (Number(request.headers.get('content-length')) > maxBytes) throw tooLarge(maxBytes)

    let chunks: Uint8Array[] | undefined = []
    let size = 0
    // Past the limit, the rest is thrown away as it comes. Left unread, it would hold up this connection's next call.
    const body = request.body().on('data', (chunk: Uint8Array) => {
      if (!chunks) return
      chunks.push(chunk)
      size += chunk.length
      if (size <= maxBytes) return
      chunks = undefined
      reject(tooLarge(maxBytes))
    })
    finished(body, (error) => {
      if (error) reject(error)
      else if (chunks) resolve(Buffer.concat(chunks.splice(0)))
    })
  })
}

function decode(bytes: Uint8Array): string {
  const text = decodeUtf8(bytes)
  if (text === undefined)
    throw new ServiceError(400, { code: 'invalid_json', message: 'The body is not UTF-8, which JSON must be.' })
  return text
}
