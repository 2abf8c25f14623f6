// The checks of a form's values that need the database. The engine makes all the others.
import { limits } from '../../../limits'
import type { Field, FieldProblem, FileValue } from '../../../nodes/fields'
import { type Cell, cellsOf, fileIdOf, fileIdsIn, mapCells } from '../../../nodes/form/cells'
import type { JsonObject } from '../../../value'
import type { Actor } from '../../auth/actor'
import { notDemoPeople } from '../../auth/demo-names'
import { holdFiles } from '../../db/files'
import { toLabel } from '../../db/text'
import { runtime } from '../../runtime/current'
import { invalid } from '../errors'
import { filesInSight } from '../files/sight'
import { parseId } from '../input'

/**
 * Refuses a person who is not an active user, and a file that the actor neither uploaded nor sees in the request. Gives
 * the values with each file as the server knows it.
 */
export async function vouchFor(
  actor: Actor,
  fields: Field[],
  given: JsonObject,
  requestId?: string,
): Promise<JsonObject> {
  const cells = cellsOf(fields, given, 'file')
  if (cells.length > limits.files.perForm) {
    throw invalid('invalid_input', [{ field: '', message: `A form takes at most ${limits.files.perForm} files` }])
  }
  const files = await findFiles(actor, cells, requestId)
  const problems = [
    ...cells
      .filter(({ value }) => !files.has(fileIdOf(value)))
      .map((cell) => refuse(cell, 'names a file that you have not uploaded, or that has expired. Upload it again')),
    ...(await findStrangers(fields, given)),
  ]
  if (problems.length > 0) throw invalid('invalid_input', problems.slice(0, limits.forms.problemsListed))
  return mapCells(fields, given, 'file', ({ value }) => files.get(fileIdOf(value)) ?? null)
}

/** For an open request. It holds the files before it names them, so that no crash can leave it naming a lost one. */
export async function vouchAndHold(
  actor: Actor,
  fields: Field[],
  given: JsonObject,
  requestId: string,
): Promise<JsonObject> {
  const values = await vouchFor(actor, fields, given, requestId)
  const ids = fileIdsIn(fields, values)
  if (ids.length > 0) await runtime().db.$transaction((transaction) => holdFiles(transaction, requestId, ids))
  return values
}

async function findFiles(actor: Actor, cells: Cell[], requestId?: string): Promise<Map<string, FileValue>> {
  if (cells.length === 0) return new Map()
  const ids = cells.map(({ value }) => parseId(fileIdOf(value)))
  const found = await runtime().db.file.findMany({ where: { id: { in: ids } } })
  const hasOthers = found.some(({ uploaderId }) => uploaderId !== actor.id)
  const inSight = hasOthers && requestId ? await filesInSight(actor, requestId) : new Set()
  const usable = found.filter(({ id, uploaderId }) => uploaderId === actor.id || inSight.has(id))
  return new Map(usable.map(({ id, name, size, type }) => [id, { id, name, size, type }]))
}

export async function findStrangers(fields: Field[], values: JsonObject): Promise<FieldProblem[]> {
  const cells = cellsOf(fields, values, 'person').filter(({ value }) => typeof value === 'string')
  if (cells.length === 0) return []
  const emailOf = ({ value }: Cell): string => toLabel(String(value).trim().toLowerCase())
  const where = { email: { in: [...new Set(cells.map(emailOf))] }, banned: false, ...notDemoPeople }
  const users = await runtime().db.user.findMany({ where, select: { email: true } })
  const known = new Set(users.map(({ email }) => email))
  return cells.filter((cell) => !known.has(emailOf(cell))).map((cell) => refuse(cell, 'must be an active user'))
}

function refuse({ path, title }: Cell, complaint: string): FieldProblem {
  return { field: path, message: `${title} ${complaint}` }
}
