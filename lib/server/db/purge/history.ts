// Applies an eraser to each column of a request's history that holds its data.

import type { Amendment, Inheritance, Note, ShownForm, StepError } from '../../../engine'
import {
  type Eraser,
  eraseMembers,
  eraseText,
  eraseWrites,
  mapItems,
  PURGED,
  withoutDetail,
} from '../../../engine/purge/eraser'
import { commentAt, eraseOutput } from '../../../engine/purge/in-state'
import { highlightsOf } from '../../../engine/tasks/highlights'
import type { Remark } from '../../../nodes/kind'
import type { VariableWrite } from '../../../nodes/reducers'
import { isObject, type Json, type JsonObject } from '../../../value'
import { toColumn, toLabel } from '../text'
import type { Prisma } from '../types'
import { Batch } from './batch'
import type { Reach } from './reach'

function hasChanges(data: object): boolean {
  return Object.values(data).some((column) => column !== undefined)
}

export async function eraseInHistory(reach: Reach, eraser: { erase: Eraser; forget?(): void }): Promise<void> {
  const inBatch = async (work: (batch: Batch) => Promise<void>): Promise<void> => {
    const batch = new Batch(reach, eraser.erase)
    await work(batch)
    await batch.save()
    eraser.forget?.()
  }
  for (const steps of reach.batches()) {
    await inBatch((batch) => eraseInSteps(batch, steps))
    await inBatch((batch) => eraseInTasks(batch, steps))
    await inBatch((batch) => eraseInNotes(batch, { in: steps }))
  }
  if (!reach.isWholeRequest) return
  await inBatch((batch) => eraseInNotes(batch, null))
  await inBatch(eraseInRequest)
}

async function eraseInRequest(batch: Batch): Promise<void> {
  const { reach, erase } = batch
  const where = { requestId: reach.requestId }
  const row = await reach.transaction.requestData.findUniqueOrThrow({ where, select: { input: true, output: true } })
  await batch.load([row.input, row.output])
  const data = {
    input: batch.packed<JsonObject>(row.input, (input) => eraseMembers(erase, input, ['steps', reach.layout.trigger])),
    output: batch.packed<Json>(row.output, (output) => erase(output, null)),
  }
  if (hasChanges(data)) await reach.transaction.requestData.updateMany({ where, data })
}

async function eraseInSteps(batch: Batch, steps: number[]): Promise<void> {
  const { reach, erase } = batch
  const { transaction, requestId } = reach
  const rows = await transaction.step.findMany({
    where: { requestId, number: { in: steps } },
    select: { number: true, node: true, kind: true, output: true, writes: true, progress: true },
  })
  await batch.load(rows.flatMap(({ output, writes }) => [output, writes]))
  for (const { number, node, kind, ...row } of rows) {
    const address = reach.address(number, ['steps', kind === 'trigger' ? reach.layout.trigger : node])
    const data = {
      // A sync block records the outputs of the nodes inside it.
      output: batch.packed<Json>(row.output, (output) =>
        kind === 'sync' && isObject(output)
          ? eraseMembers(erase, output, reach.address(number, ['steps']))
          : eraseOutput(erase, output, address, kind === 'trigger'),
      ),
      writes: batch.packed<VariableWrite[]>(row.writes, (writes) => eraseWrites(erase, writes, reach.isOwn(number))),
      progress: batch.plain<JsonObject>(row.progress, (progress) => eraseMembers(erase, progress, address)),
    }
    if (hasChanges(data)) await transaction.step.updateMany({ where: { requestId, number }, data })
  }
}

async function eraseInTasks(batch: Batch, steps: number[]): Promise<void> {
  const { reach, erase } = batch
  const { transaction, requestId } = reach
  const rows = await transaction.task.findMany({ where: { requestId, step: { in: steps } } })
  await batch.load(rows.flatMap(({ forms, values }) => [forms, values]))
  for (const { id, step, node, ...row } of rows) {
    let highlights: string | null | undefined
    const forms = batch.packed<ShownForm[]>(row.forms, (before) => {
      const after = mapItems(before, (form) => {
        const values = eraseMembers(
          erase,
          form.values,
          reach.address(step, ['steps', form.isTrigger ? reach.layout.trigger : form.node]),
        )
        return values === form.values ? form : { ...form, values }
      })
      if (after !== before) highlights = toColumn(highlightsOf(after))
      return after
    })
    const data = {
      forms,
      highlights,
      values: batch.packed<JsonObject>(row.values, (values) =>
        eraseMembers(erase, values, reach.address(step, ['steps', node])),
      ),
      title: batch.plain<string>(row.title, (title) => eraseText(erase, title)),
      comment: batch.plain<string>(row.comment, (text) => eraseText(erase, text, reach.address(step, commentAt(node)))),
      sentBack: batch.plain<Remark>(row.sentBack, ({ by, comment }) => ({
        by,
        comment: comment && eraseText(erase, comment),
      })),
      refusal: batch.plain<StepError>(row.refusal, withoutDetail),
    }
    if (hasChanges(data)) await transaction.task.updateMany({ where: { id }, data })
  }
}

async function eraseInNotes(batch: Batch, steps: Prisma.NoteWhereInput['step']): Promise<void> {
  const { reach, erase } = batch
  const { transaction, requestId } = reach
  const rows = await transaction.note.findMany({ where: { requestId, step: steps } })
  await batch.load(rows.map(({ corrections }) => corrections))
  for (const { number, step, kind, ...row } of rows) {
    const data = {
      corrections:
        kind === 'amended'
          ? batch.packed<Amendment[]>(row.corrections, (changes) => inAmendments(batch, step, changes))
          : batch.packed<Partial<Inheritance>>(row.corrections, (given) => inCorrections(batch, step, given)),
      content: batch.plain<Note>(
        row.content,
        ({ by, text, error, versions }) =>
          ({
            by,
            text: kind === 'logged' ? PURGED : text && eraseText(erase, text),
            error: error && withoutDetail(error),
            versions,
          }) as Note,
      ),
    }
    if (hasChanges(data)) await transaction.note.updateMany({ where: { number }, data })
  }
}

function inAmendments({ reach, erase }: Batch, step: number | null, amendments: Amendment[]): Amendment[] {
  return mapItems(amendments, (amendment) => {
    const { key } = amendment
    const [form = '', ...name] = key.split('.')
    const isOfInput = reach.layout.kinds.get(form) === 'input' && name.length > 0
    const address = reach.address(
      step,
      isOfInput ? ['steps', form, name.join('.')] : ['steps', reach.layout.trigger, key],
    )
    const [before, after] = [erase(amendment.before, address), erase(amendment.after, address)]
    return before === amendment.before && after === amendment.after ? amendment : { ...amendment, before, after }
  })
}

/** What an admin gave with a retry, or what a fork inherited. */
function inCorrections(
  { reach, erase }: Batch,
  step: number | null,
  given: Partial<Inheritance>,
): Partial<Inheritance> {
  const variables = reach.address(step, ['vars'])
  const { input, vars, first, changes } = given
  return {
    ...(input && { input: eraseMembers(erase, input, reach.address(step, ['steps', reach.layout.trigger])) }),
    ...(vars && { vars: eraseMembers(erase, vars, variables) }),
    ...(first && { first: eraseMembers(erase, first, variables) }),
    ...(changes && {
      changes: changes.map((change) => ({ ...change, writes: eraseWrites(erase, change.writes, true) })),
    }),
  }
}

/** What people have written about the request as a whole. */
export async function eraseInRemarks({ transaction, requestId }: Reach, erase: Eraser): Promise<void> {
  for (const { number, text } of await transaction.comment.findMany({ where: { requestId } })) {
    const rest = eraseText(erase, text)
    if (rest !== text) await transaction.comment.updateMany({ where: { number }, data: { text: toLabel(rest) } })
  }
  const where = { id: requestId }
  const { reason } = await transaction.request.findUniqueOrThrow({ where, select: { reason: true } })
  if (reason) await transaction.request.updateMany({ where, data: { reason: toLabel(eraseText(erase, reason)) } })
}
