import type { Actor } from '../../auth/actor'
import { runtime } from '../../runtime/current'
import { requestsVisibleTo } from '../access/visibility'
import { notFound } from '../errors'
import { parseId } from '../input'
import { filesInSight } from './sight'

export async function downloadFile(
  actor: Actor,
  id: string,
): Promise<{ name: string; bytes: Uint8Array<ArrayBuffer> }> {
  const { db } = runtime()
  const file = await db.file.findUnique({ where: { id: parseId(id) } })
  const isAllowed = file && (file.uploaderId === actor.id || (await isShownTo(actor, file.id)))
  const content = isAllowed && (await db.fileContent.findUnique({ where: { fileId: file.id } }))
  if (!file || !content) throw notFound('file')
  return { name: file.name, bytes: content.bytes }
}

async function isShownTo(actor: Actor, fileId: string): Promise<boolean> {
  const uses = await runtime().db.fileUse.findMany({ where: { fileId, request: await requestsVisibleTo(actor) } })
  for (const { requestId } of uses) if ((await filesInSight(actor, requestId)).has(fileId)) return true
  return false
}
