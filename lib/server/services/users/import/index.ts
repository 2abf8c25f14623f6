// Imports people from a spreadsheet: first a preview, and then exactly what that showed.

import { createHash } from 'node:crypto'
import { z } from 'zod'
import { attempt, type RowProblem, SheetError } from '../../../../sheet/sheet'
import type { Actor } from '../../../auth/actor'
import { lock } from '../../../db/lock'
import { runtime } from '../../../runtime/current'
import { handOverTasks } from '../../../runtime/hand-overs'
import { audit } from '../../audit/record'
import { conflict } from '../../errors'
import { parseInput } from '../../input'
import { requireAdmin } from '../../rights'
import { readSpreadsheet, requireNoRowErrors, unreadableFile } from '../../sheets'
import { readEntries } from './entries'
import { type Change, type Directory, planImport } from './plan'
import { readDirectory, writeChanges } from './store'

export interface PeopleImport {
  applied: boolean
  /** Send it as `confirm`, with the same file, to apply these changes. Null while there are errors. */
  confirm: string | null
  /** The sheet that was read, and all that the file has. */
  sheet: string
  sheets: string[]
  ignoredColumns: string[]
  /** With their ids, once they are applied. */
  added: (Change & { id?: string })[]
  changed: Change[]
  unchanged: number
  errors: RowProblem[]
  /** Whether invitations can go out by mail. */
  canMail: boolean
}

export const importOptions = z.object({
  confirm: z.string().max(100).optional(),
  sheet: z.string().max(100).optional(),
})

/** `file` is only called for an admin, so that nobody else can make the server take one in. */
export async function importPeople(actor: Actor, file: () => unknown, query: unknown): Promise<PeopleImport> {
  requireAdmin(actor, 'import people')
  const { confirm, sheet: sheetName } = parseInput(importOptions, query)
  const sheets = await readSpreadsheet(actor, await file())
  const read = attempt(() => readEntries(sheets, sheetName))
  if (read instanceof SheetError) throw unreadableFile(read.message)
  const { db, dispatcher, post } = runtime()

  const previewOn = (directory: Directory): PeopleImport => {
    const { changes, unchanged, problems } = planImport(directory, read.entries)
    const errors = [...read.problems, ...problems].sort((left, right) => left.row - right.row)
    return {
      applied: false,
      confirm: errors.length > 0 ? null : createHash('sha256').update(JSON.stringify(changes)).digest('hex'),
      sheet: read.sheet,
      sheets: sheets.map(({ name }) => name),
      ignoredColumns: read.ignoredColumns,
      added: changes.filter(({ before }) => !before),
      changed: changes.filter(({ before }) => before),
      unchanged,
      errors,
      canMail: post.hasSmtp,
    }
  }
  if (confirm === undefined) return previewOn((await readDirectory(db)).directory)

  const result = await db.$transaction(async (transaction) => {
    await lock(transaction, 'users')
    const { directory, ids } = await readDirectory(transaction)
    const preview = previewOn(directory)
    requireConfirmed(preview, confirm)
    await writeChanges(transaction, actor, [...preview.added, ...preview.changed], ids)
    const facts = { added: preview.added.length, changed: preview.changed.length }
    await audit(transaction, actor, { action: 'people_imported', facts })
    return { ...preview, applied: true, added: preview.added.map((each) => ({ ...each, id: ids.get(each.email) })) }
  })
  if (result.changed.some(({ after }) => !after.active)) await handOverTasks(dispatcher)
  return result
}

function requireConfirmed({ errors, confirm }: PeopleImport, given: string): void {
  requireNoRowErrors(errors)
  if (confirm !== given) {
    throw conflict('stale_preview', 'The directory or the file has changed since the preview. Look at it again.')
  }
}
