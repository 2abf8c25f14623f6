import { z } from 'zod'
import type { Actor } from '../../auth/actor'
import { runtime } from '../../runtime/current'
import { notFound } from '../errors'
import { parseInput, remark, rowNumber } from '../input'
import { findWorkflowToPublish } from './find'
import { makeLive } from './make-live'

export const rollingBack = z.strictObject({ version: rowNumber, note: remark })

/** Makes a version the live one. Requests under way stay on theirs, and the draft stays as it is. */
export async function rollBack(actor: Actor, key: string, input: unknown): Promise<{ version: number; hash: string }> {
  const { liveVersion } = await findWorkflowToPublish(actor, key, 'roll it back')
  const { version, note } = parseInput(rollingBack, input)
  const { db } = runtime()

  const found = await db.version.findFirst({ where: { workflowKey: key, number: version }, select: { hash: true } })
  if (!found) throw notFound('version')
  await makeLive(key, version, { by: actor, kind: version < (liveVersion ?? 0) ? 'rolled_back' : 'made_live', note })
  return { version, hash: found.hash }
}
