import type { Transform } from 'node:stream'
import { createBrotliDecompress, createGunzip, createInflate } from 'node:zlib'
import { limits } from '../../limits'
import { formatBytes, type Json, own, parseJson } from '../../value'
import { CallError } from './call-error'
import type { Reply } from './exchange'
import type { IncomingBody, Take } from './incoming-body'
import { parseMediaType } from './media-type'
import { QUOTE_SOURCE_LENGTH } from './redact'
import { type ReceivedFile, toReceivedFile } from './reply-file'

const DECOMPRESSORS: Record<string, () => Transform> = {
  gzip: createGunzip,
  'x-gzip': createGunzip,
  deflate: createInflate,
  br: createBrotliDecompress,
}
const BINARY_TYPE =
  /^(?:(?:image|audio|video|font)\/(?!.*\+xml$)|application\/(?:octet-stream|pdf|zip|gzip|msword|vnd\.(?:ms-|openxml|oasis)[^+]*)$)/
const MOST_BYTES_PER_CHARACTER = 4

export type Content = { value: Json } | { file: ReceivedFile }

/** The body of a good reply: parsed if it is JSON, a string if it is other text, null if there is none, or else a file. */
export async function readContent(
  reply: Reply,
  url: URL,
  { maxValueBytes, asFile = false }: { maxValueBytes: number; asFile?: boolean },
): Promise<Content> {
  const { essence, charset, isJson } = parseMediaType(reply.headers['content-type'])
  const isFile = asFile || BINARY_TYPE.test(essence)
  const maxBytes = isFile ? limits.files.bytes : maxValueBytes
  const declaredBytes = reply.headers['content-encoding'] ? 0 : Number(reply.headers['content-length'] ?? 0)
  const { bytes, isWhole } = await readBytes(reply, maxBytes, declaredBytes)
  if (!isWhole) throw tooLarge(maxBytes)
  if (bytes.length === 0 && (!asFile || reply.status === 204)) return { value: null }

  const text = isFile ? undefined : decode(bytes, charset)
  if (text !== undefined) return { value: isJson ? parse(text) : text }
  if (isFile || !(isJson || essence.startsWith('text/'))) return { file: toReceivedFile(bytes, reply, url) }
  const message = "The service's reply is not text in a known character set that it declares"
  throw new CallError('invalid_reply', message, `Read as: ${charset}`)
}

function parse(text: string): Json {
  try {
    return parseJson(text)
  } catch {
    // The parser's message is left out: it quotes a few characters, and a part of a secret cannot be recognised.
    const tooMuch = `is nested more than ${limits.valueDepth} deep, or has a number that is too large`
    throw new CallError('invalid_reply', `The service's reply is not valid JSON, ${tooMuch}`, text)
  }
}

/** The start of a failure's body. The status has decided the outcome, so a body that cannot be read is only left out. */
export async function readExcerpt(reply: Reply): Promise<string> {
  try {
    const { bytes } = await readBytes(reply, QUOTE_SOURCE_LENGTH * MOST_BYTES_PER_CHARACTER)
    return new TextDecoder(parseMediaType(reply.headers['content-type']).charset).decode(bytes)
  } catch {
    return ''
  }
}

function decode(bytes: Buffer, charset: string): string | undefined {
  try {
    const decoder = new TextDecoder(charset, { fatal: true })
    // Unless it streams, Node 20 reads windows-1252 as Latin-1, which loses the euro sign and curly quotes.
    return decoder.decode(bytes, { stream: decoder.encoding === 'windows-1252' })
  } catch {
    return undefined
  }
}

/** Decompresses the body, and stops as soon as it is past `maxBytes`. */
async function readBytes(
  { headers, body }: Reply,
  maxBytes: number,
  declaredBytes = 0,
): Promise<{ bytes: Buffer<ArrayBuffer>; isWhole: boolean }> {
  const chunks: Buffer[] = []
  let size = 0
  let isWhole = true
  const take: Take = (chunk) => {
    chunks.push(chunk)
    size += chunk.length
    // The declared length does not count before the first bytes, since a reply to HEAD has one and no body.
    if (size > maxBytes || declaredBytes > maxBytes) isWhole = false
    return isWhole
  }
  const encoding = headers['content-encoding']?.trim().toLowerCase() || 'identity'
  await (encoding === 'identity' ? body.read(take) : decompress(body, encoding, maxBytes, take))
  return { bytes: Buffer.concat(chunks), isWhole }
}

async function decompress(body: IncomingBody, encoding: string, maxBytes: number, take: Take): Promise<void> {
  const unreadable = (reason: string): CallError =>
    new CallError('invalid_reply', `The service's reply ${reason}`, `Content-Encoding: ${encoding}`)
  const decompressor = own(DECOMPRESSORS, encoding)?.()
  if (!decompressor) throw unreadable('is compressed in a way other than gzip, deflate or br')

  // No back pressure reaches the connection, so input that unpacks to nothing needs a limit too.
  const maxInputBytes = 2 * Math.max(maxBytes, limits.valueBytes.min)
  let inputBytes = 0
  const feed: Take = (chunk) => {
    inputBytes += chunk.length
    if (inputBytes > maxInputBytes) decompressor.destroy(tooLarge(maxBytes))
    else decompressor.write(chunk)
    return !decompressor.destroyed
  }
  body.read(feed).then(
    () => decompressor.end(),
    (error) => decompressor.destroy(error),
  )
  try {
    for await (const chunk of decompressor) if (!take(chunk)) break
  } catch (error) {
    if (error instanceof CallError || error === body.error) throw error
    // A reply to HEAD, say, names an encoding and has no body.
    if (inputBytes > 0) throw unreadable('is damaged and cannot be decompressed')
  }
}

function tooLarge(maxBytes: number): CallError {
  return new CallError('value_too_large', `The service's reply is larger than ${formatBytes(maxBytes)}`)
}
