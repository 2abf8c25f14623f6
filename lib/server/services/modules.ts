// Shared script modules. A workflow freezes those that it imports when it is published.

import { z } from 'zod'
import { ExpressionError } from '../../expression'
import { limits } from '../../limits'
import { keySchema } from '../../nodes/settings'
import { writeJson } from '../../value'
import { tryCompileModule } from '../../workflow/catalog'
import { hashOf } from '../../workflow/hash'
import type { Actor } from '../auth/actor'
import { lock } from '../db/lock'
import { fromColumn } from '../db/text'
import { runtime } from '../runtime/current'
import { requireEditor } from './access/held'
import { audit } from './audit/record'
import { conflict, invalid, notFound, ServiceError } from './errors'
import { parseId, parseInput, rowNumber } from './input'
import { type Page, pageByText, toPage } from './paging'
import { requireAuthor } from './rights'
import { listUses, usersOf } from './workflows/dependencies'
import type { Use } from './workflows/views'

export interface ModuleSummary {
  name: string
  revision: number
  updatedAt: string
  usedBy: Use[]
}

export interface ModuleView extends ModuleSummary {
  code: string
}

/** With `revision`, the save is refused unless the module is still at that one. 0 is for a module that must be new. */
export const moduleSaving = z.strictObject({
  code: z.string().max(limits.scriptLength),
  revision: rowNumber.optional(),
})

export async function listModules(actor: Actor, query: unknown = {}): Promise<Page<ModuleSummary>> {
  await requireEditor(actor)
  const { after, limit } = parseInput(pageByText, query)
  const where = { name: { gt: after } }
  const rows = await runtime().db.module.findMany({
    where,
    omit: { code: true },
    orderBy: { name: 'asc' },
    take: limit + 1,
  })
  const uses = (await listUses()).filter(({ kind }) => kind === 'module')
  return toPage(
    rows,
    limit,
    ({ name }) => name,
    ({ name, revision, updatedAt }) => ({
      name,
      revision,
      updatedAt: updatedAt.toISOString(),
      usedBy: uses.filter((use) => use.name === name),
    }),
  )
}

export async function getModule(actor: Actor, name: string): Promise<ModuleView> {
  await requireEditor(actor)
  const found = await runtime().db.module.findUnique({ where: { name: parseId(name) } })
  if (!found) throw notFound('module')
  const { code, revision, updatedAt } = found
  return {
    name,
    code: fromColumn<string>(code),
    revision,
    updatedAt: updatedAt.toISOString(),
    usedBy: await usersOf('module', name),
  }
}

export async function saveModule(actor: Actor, name: string, input: unknown): Promise<ModuleView> {
  requireAuthor(actor)
  parseInput(z.object({ name: keySchema }), { name })
  const { code, revision: expected } = parseInput(moduleSaving, input)
  const compiled = tryCompileModule(code)
  if (compiled instanceof ExpressionError) {
    throw invalid('syntax', [{ field: 'code', message: `The code does not parse: ${compiled.message}` }])
  }

  await runtime().db.$transaction(async (transaction) => {
    await lock(transaction, `module ${name}`)
    const revision = (await transaction.module.findUnique({ where: { name } }))?.revision ?? 0
    if (expected !== undefined && expected !== revision) {
      const message =
        expected === 0 ? 'There is already a module of this name.' : 'The module has been changed since you loaded it.'
      throw new ServiceError(412, { code: 'stale_module', message })
    }
    const columns = { code: writeJson(code), hash: hashOf(code), revision: revision + 1 }
    await transaction.module.upsert({ where: { name }, create: { name, ...columns }, update: columns })
    await audit(transaction, actor, { action: 'module_changed', target: name, facts: { revision: columns.revision } })
  })
  return getModule(actor, name)
}

export async function deleteModule(actor: Actor, name: string): Promise<void> {
  requireAuthor(actor)
  const { usedBy } = await getModule(actor, name)
  if (usedBy.length > 0) {
    throw conflict(
      'module_in_use',
      `It is imported by ${usedBy.map((use) => use.workflowName).join(', ')}. Publish those without it first.`,
    )
  }
  await runtime().db.$transaction(async (transaction) => {
    await transaction.module.deleteMany({ where: { name } })
    await audit(transaction, actor, { action: 'module_changed', target: name, facts: { deleted: true } })
  })
}
