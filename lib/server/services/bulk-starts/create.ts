import { z } from 'zod'
import { limits } from '../../../limits'
import { writeJson } from '../../../value'
import { hashOf } from '../../../workflow/hash'
import type { Actor } from '../../auth/actor'
import { UNSTARTED } from '../../db/bulk-rows'
import { lock } from '../../db/lock'
import { toLabel } from '../../db/text'
import type { Transaction } from '../../db/types'
import { runtime } from '../../runtime/current'
import { conflict } from '../errors'
import { parseInput } from '../input'
import { requireNoRowErrors } from '../sheets'
import { findLiveVersion } from '../workflows/forms'
import { requireTakingRequests } from '../workflows/state'
import { type CheckedFile, type CheckedRow, checkFile, digestOf, findRepeats, readingOptions } from './check'
import { toBulkStartView } from './read'
import type { BulkStartView } from './views'

const ID_LENGTH = 32

export const confirming = readingOptions.extend({
  confirm: z.string().max(200),
  name: z.string().trim().max(limits.files.nameLength).transform(toLabel).default('File'),
  repeats: z.enum(['skip', 'start']).optional(),
})

/** Keeps the rows that a preview showed. `continueBulkStart` starts them. */
export async function createBulkStart(
  actor: Actor,
  key: string,
  file: () => unknown,
  query: unknown,
): Promise<BulkStartView> {
  const { plan, state } = await findLiveVersion(actor, key)
  const { confirm, name, repeats, ...options } = parseInput(confirming, query)
  const checked = await checkFile(actor, plan, await file(), options)
  requireConfirmed(checked, confirm)

  const id = hashOf([actor.id, key, confirm]).slice(0, ID_LENGTH)
  const bulk = await runtime().db.$transaction(async (transaction) => {
    await lock(transaction, `bulk starts ${actor.id}`)
    const sentBefore = await transaction.bulkStart.findUnique({ where: { id } })
    if (sentBefore) return sentBefore
    requireTakingRequests(state)
    const rows = await rowsToStart(transaction, checked.rows, repeats)
    await requireRoom(transaction, actor)
    const created = await transaction.bulkStart.create({
      data: { id, workflowKey: key, ownerId: actor.id, name, total: rows.length },
    })
    await transaction.bulkRow.createMany({
      data: rows.map(({ row, hash, input }) => ({ bulkId: id, row, hash, status: 'waiting', input: writeJson(input) })),
    })
    return created
  })
  return toBulkStartView(bulk)
}

function requireConfirmed(checked: CheckedFile, confirm: string): void {
  requireNoRowErrors(checked.errors)
  if (confirm.split('.')[1] !== digestOf(checked)) {
    throw conflict('stale_preview', 'The file or the form has changed since the preview. Look at it again.')
  }
}

async function rowsToStart(
  transaction: Transaction,
  rows: CheckedRow[],
  choice: 'skip' | 'start' | undefined,
): Promise<CheckedRow[]> {
  if (choice === 'start') return rows
  const repeats = await findRepeats(transaction, rows)
  if (repeats.size > 0 && !choice) {
    const message = `You have sent ${repeats.size} of these rows before. Say whether to skip them or start them again.`
    throw conflict('repeated_rows', message)
  }
  if (repeats.size === rows.length) throw conflict('nothing_new', 'You have sent all of these rows before.')
  return rows.filter(({ hash }) => !repeats.has(hash))
}

async function requireRoom(transaction: Transaction, { id: ownerId }: Actor): Promise<void> {
  const most = limits.bulkStart.unfinishedPerPerson
  const where = { ownerId, rows: { some: { status: { in: UNSTARTED } } } }
  if ((await transaction.bulkStart.count({ where })) < most) return
  throw conflict('too_many_bulk_starts', `You have ${most} unfinished files. Finish one, or drop its rows.`)
}
