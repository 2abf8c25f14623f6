// Writes multipart/form-data (RFC 7578). FormData would change the line breaks in a text, and draw a new boundary for
// each attempt, so that a retry would send other bytes under the same idempotency key.
import { createHash } from 'node:crypto'
import type { FileValue } from '../../nodes/fields'
import { fileNameFrom, fileTypeFrom } from '../../nodes/form/file-names'
import type { Part } from '../../nodes/work'
import type { OutboundCall } from '../outbound'

export async function toMultipart(
  parts: Part[],
  read: (file: FileValue) => Promise<Uint8Array>,
): Promise<OutboundCall['payload']> {
  const written: Uint8Array[][] = []
  for (const part of parts) {
    written.push([Buffer.from(headOf(part)), 'file' in part ? await read(part.file) : Buffer.from(part.text)])
  }

  // No content can hold its own hash.
  const hash = createHash('sha256')
  for (const piece of written.flat()) hash.update(piece)
  const boundary = hash.digest('hex').slice(0, 48)

  const [opening, closing] = [Buffer.from(`--${boundary}\r\n`), Buffer.from('\r\n')]
  const pieces = written.flatMap((part) => [opening, ...part, closing])
  return {
    bytes: Buffer.concat([...pieces, Buffer.from(`--${boundary}--\r\n`)]),
    contentType: `multipart/form-data; boundary=${boundary}`,
    parts,
  }
}

function headOf(part: Part): string {
  const disposition = `Content-Disposition: form-data; name=${quoted(part.name)}`
  if ('file' in part) {
    const name = quoted(fileNameFrom(part.file.name) || 'file')
    return `${disposition}; filename=${name}\r\nContent-Type: ${fileTypeFrom(part.file.type)}\r\n\r\n`
  }
  const type = part.mediaType ? `Content-Type: ${part.mediaType.replace(/[^ -~]/g, '')}\r\n` : ''
  return `${disposition}\r\n${type}\r\n`
}

/** As browsers write a name. The backslash too, since many servers read it as an escape. */
function quoted(name: string): string {
  return `"${name.replace(/["\\\r\n]/g, encodeURIComponent)}"`
}
