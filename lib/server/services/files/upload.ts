import { v4 as randomId } from 'uuid'
import { z } from 'zod'
import { limits } from '../../../limits'
import type { FileValue } from '../../../nodes/fields'
import { fileNameFrom, fileTypeFrom } from '../../../nodes/form/file-names'
import { formatBytes } from '../../../value'
import type { Actor } from '../../auth/actor'
import { lock } from '../../db/lock'
import type { Transaction } from '../../db/types'
import { runtime } from '../../runtime/current'
import { ServiceError } from '../errors'
import { parseInput } from '../input'

export const upload = z.object({
  name: z.string().max(limits.files.nameLength).transform(fileNameFrom).pipe(z.string().min(1)),
  type: z.string().nullish().transform(fileTypeFrom),
})

/** Until a form names it, only its uploader can read it, and it is deleted in time. */
export async function uploadFile(
  actor: Actor,
  input: unknown,
  readBytes: (maxBytes: number) => Promise<Uint8Array<ArrayBuffer>>,
): Promise<FileValue> {
  const { db } = runtime()
  const { name, type } = parseInput(upload, input)
  await requireRoom(db, actor, 0)
  const bytes = await readBytes(limits.files.bytes)
  const file = { id: randomId(), name, size: bytes.length, type }

  await db.$transaction(async (transaction) => {
    await lock(transaction, `uploads ${actor.id}`)
    await requireRoom(transaction, actor, file.size)
    const expiresAt = new Date(Date.now() + limits.files.unusedMs)
    await transaction.file.createMany({ data: { ...file, uploaderId: actor.id, expiresAt } })
    await transaction.fileContent.createMany({ data: { fileId: file.id, bytes } })
  })
  return file
}

async function requireRoom(db: Pick<Transaction, 'file'>, actor: Actor, size: number): Promise<void> {
  const { count, bytes } = limits.files.unusedPerPerson
  const { _count, _sum, _min } = await db.file.aggregate({
    where: { uploaderId: actor.id, expiresAt: { not: null } },
    _count: true,
    _sum: { size: true },
    _min: { expiresAt: true },
  })
  if (_count < count && (_sum.size ?? 0) + size <= bytes) return
  throw new ServiceError(429, {
    code: 'too_many_uploads',
    message: `You have reached the limit of ${count} files or ${formatBytes(bytes)} that are uploaded but not submitted.`,
    retryAfterSeconds: Math.max(1, Math.ceil((Number(_min.expiresAt) - Date.now()) / 1000)),
  })
}
