// The files that a call sends and receives.
import { v4 as randomId } from 'uuid'
import { limits } from '../../limits'
import type { FileValue } from '../../nodes/fields'
import type { HttpWork, WorkOptions } from '../../nodes/work'
import { formatBytes } from '../../value'
import { holdFiles } from '../db/files'
import type { Db } from '../db/types'
import type { OutboundCall, ReceivedFile } from '../outbound'
import { giveUp } from './give-up'
import { toMultipart } from './multipart'

type Owner = Pick<WorkOptions, 'requestId' | 'testerId'>

export async function loadPayload(db: Db, { parts, file }: HttpWork, owner: Owner): Promise<OutboundCall['payload']> {
  let total = 0
  const read = async ({ id }: FileValue): Promise<Uint8Array<ArrayBuffer>> => {
    const bytes = await readFile(db, id, owner)
    total += bytes.length
    if (total <= limits.files.bytesPerCall) return bytes
    throw giveUp('value_too_large', `The files together are larger than ${formatBytes(limits.files.bytesPerCall)}`)
  }
  if (file) return { bytes: await read(file) }
  return parts && toMultipart(parts, read)
}

/** An id is only text, which a requester can write too. So a request sends no file but its own. */
async function readFile(db: Db, fileId: string, { requestId, testerId = '' }: Owner): Promise<Uint8Array<ArrayBuffer>> {
  const file = requestId === undefined ? { uploaderId: testerId } : { uses: { some: { requestId } } }
  const content = /^[\w-]+$/.test(fileId) && (await db.fileContent.findFirst({ where: { fileId, file } }))
  if (content) return content.bytes
  const whose = requestId === undefined ? 'that you uploaded' : 'of this request'
  throw giveUp('file_not_found', `The body names a file that is not one ${whose}`)
}

/** It is kept with its request, or in a test like an upload of the author's. */
export async function keepFile(
  db: Db,
  { bytes, name, type }: ReceivedFile,
  { requestId, testerId }: Owner,
): Promise<FileValue> {
  const file = { id: randomId(), name, size: bytes.length, type }
  await db.$transaction(async (transaction) => {
    const expiresAt = new Date(Date.now() + limits.files.unusedMs)
    await transaction.file.createMany({ data: { ...file, uploaderId: testerId ?? '(a call)', expiresAt } })
    await transaction.fileContent.createMany({ data: { fileId: file.id, bytes } })
    if (requestId !== undefined) await holdFiles(transaction, requestId, [file.id])
  })
  return file
}
