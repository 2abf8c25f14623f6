import { type StepStatus, stepId } from '../../../engine'
import type { VariableWrite } from '../../../nodes/reducers'
import type { JsonObject } from '../../../value'
import type { Actor } from '../../auth/actor'
import { fromColumn } from '../../db/text'
import type { Prisma, Step } from '../../db/types'
import { ValueStore } from '../../db/value-store'
import { runtime } from '../../runtime/current'
import { notFound } from '../errors'
import { parseId, parseInput, rowNumber } from '../input'
import { type Page, pageByNumber, toPage } from '../paging'
import { findVisibleRequest } from './find'
import { inspectForRepair } from './inspect'
import { requireStepData, type Sight, sightOf } from './sight'
import { type HiddenPart, TROUBLED, veilOf } from './veil'
import type { AttemptView, StepDetail, StepView } from './views'

export const withoutValues = { output: true, writes: true } as const

export type StepRow = Omit<Step, keyof typeof withoutValues>

/** Oldest first. */
export async function listSteps(actor: Actor, requestId: string, query: unknown = {}): Promise<Page<StepView>> {
  const request = await findVisibleRequest(actor, requestId)
  const sight = await sightOf(actor, request)
  const veil = await veilOf(request, sight)
  const { after, limit } = parseInput(pageByNumber, query)
  const rows = await runtime().db.step.findMany({
    where: { requestId, number: { gt: after }, AND: veil.parts.map(outside) },
    omit: withoutValues,
    orderBy: { number: 'asc' },
    take: limit + 1,
  })
  return toPage(
    rows,
    limit,
    ({ number }) => number,
    (row) => veil.overStep(toStepView(row, sight)),
  )
}

/** Spelled out, since a negation would also drop the rows whose `within` is null. */
function outside({ within, nodes }: HiddenPart): Prisma.StepWhereInput {
  const elsewhere = [{ within: { not: within } }, ...(within === null ? [] : [{ within: null }])]
  return { OR: [{ status: { in: TROUBLED } }, ...elsewhere, ...(nodes ? [{ node: { notIn: nodes } }] : [])] }
}

export async function getStep(actor: Actor, requestId: string, id: string): Promise<StepDetail> {
  const sight = await requireStepData(actor, await findVisibleRequest(actor, requestId))
  const step = await findStep(requestId, id)
  const [output = null, writes] = await new ValueStore(requestId).read(runtime().db, [step.output, step.writes])
  const forRepair = await inspectForRepair(actor, sight, step)
  return {
    ...toStepView(step, sight),
    output,
    writes: (writes ?? []) as unknown as VariableWrite[],
    calls: await attemptsOf(step),
    ...forRepair,
  }
}

async function attemptsOf({ requestId, number: step }: Step): Promise<AttemptView[]> {
  const rows = await runtime().db.attempt.findMany({ where: { requestId, step }, orderBy: { number: 'asc' } })
  return rows.map(({ attempt, at, content }) => {
    const { exchanges, error = null } = fromColumn<Pick<AttemptView, 'exchanges' | 'error'>>(content)
    return { attempt, at: at.toISOString(), exchanges, error }
  })
}

export async function findStep(requestId: string, id: string): Promise<Step> {
  const number = rowNumber.safeParse(Number(parseId(id).split('-').at(-1))).data ?? 0
  const step = await runtime().db.step.findUnique({ where: { requestId_number: { requestId, number } } })
  if (!step || stepId(requestId, number) !== id) throw notFound('step')
  return step
}

export function toStepView(step: StepRow, sight: Pick<Sight, 'seesValues' | 'seesStepData'>): StepView {
  const { node, name, kind, within, errorCode, errorMessage, iterationsStarted, iterationsFinished } = step
  const ports = fromColumn<string[]>(step.ports) ?? []
  const detail = sight.seesStepData ? fromColumn<string>(step.errorDetail) : undefined
  return {
    id: stepId(step.requestId, step.number),
    node,
    name,
    kind,
    within,
    parent: step.parent === 0 ? null : stepId(step.requestId, step.parent),
    iteration: step.iteration,
    iterations:
      iterationsStarted === null
        ? null
        : { started: iterationsStarted, finished: iterationsFinished ?? 0, total: step.itemCount },
    progress: sight.seesValues ? fromColumn<JsonObject>(step.progress) : null,
    status: step.status as StepStatus,
    port: ports[0] ?? null,
    ports,
    attempts: step.attempts,
    error: errorCode === null ? null : { code: errorCode, node, message: errorMessage ?? '', detail },
    reason: step.reason,
    startedAt: step.startedAt.toISOString(),
    changedAt: step.changedAt.toISOString(),
    dueAt: step.dueAt?.toISOString() ?? null,
  }
}
