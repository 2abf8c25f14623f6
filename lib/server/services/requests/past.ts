// Works out from a closed request's history what a fork of it starts with.
import { type Corrections, type PastStep, type StepStatus, stepsToCarry } from '../../../engine'
import { applyWrite, type VariableWrite } from '../../../nodes/reducers'
import type { Json, JsonObject } from '../../../value'
import type { Plan } from '../../../workflow/plan'
import { fromColumn } from '../../db/text'
import type { Step } from '../../db/types'
import { ValueStore } from '../../db/value-store'
import { runtime } from '../../runtime/current'

/** A step inside a loop, block or sub-workflow cannot run without it, so a fork starts with that. */
export async function topLevelStepOf(step: Step): Promise<Step> {
  if (step.parent === 0) return step
  const requestId_number = { requestId: step.requestId, number: step.parent }
  return topLevelStepOf(await runtime().db.step.findUniqueOrThrow({ where: { requestId_number } }))
}

export async function carriedSteps(plan: Plan, from: Step): Promise<(PastStep & { name: string; output?: Json })[]> {
  const { db } = runtime()
  const { requestId } = from
  const toPast = ({ number, node, name, status, ports, output }: Step): PastStep & Pick<Step, 'name' | 'output'> => ({
    number,
    node,
    name,
    status: status as StepStatus,
    ports: fromColumn<string[]>(ports) ?? [],
    output,
  })
  const history = await db.step.findMany({ where: { requestId, parent: 0 }, orderBy: { number: 'asc' } })
  const carried = stepsToCarry(plan, history.map(toPast), toPast(from))
  const outputs = await new ValueStore(requestId).read(
    db,
    carried.map(({ output }) => output),
  )
  return carried.map((step, index) => ({ ...step, output: step.output === null ? undefined : outputs[index] }))
}

/** The first values, with every change that was made before `from`, or by a step whose result is carried over. */
export async function variablesAt({ file, graph }: Plan, from: Step, carried: PastStep[]): Promise<JsonObject> {
  const { db } = runtime()
  const { requestId } = from
  const steps = await db.step.findMany({
    where: { requestId, within: null },
    select: { number: true, node: true, parent: true, writes: true },
    orderBy: { number: 'asc' },
  })
  const notes = await db.note.findMany({ where: { requestId, corrections: { not: null } }, orderBy: { number: 'asc' } })

  // A step's changes stand if those of the top-level step that it ran under do.
  const isCarried = new Set(carried.map(({ number }) => number))
  const runsAgain = await cutShortBefore(from, isCarried)
  const standing = new Set<number>()
  for (const { number, parent } of steps) {
    const stands =
      parent === 0 ? isCarried.has(number) || (number < from.number && !runsAgain.has(number)) : standing.has(parent)
    if (stands) standing.add(number)
  }
  // What was written inside a sync block is recorded again on the block, if it succeeded.
  const isHeldBack = (node: string): boolean =>
    graph.containersOf(node).some((id) => graph.containerKind(id) === 'sync')
  const writers = steps.filter(({ number, node, writes }) => writes && standing.has(number) && !isHeldBack(node))
  const corrected = notes.filter(({ step }) => step === null || step === from.number || standing.has(step))

  const values = await new ValueStore(requestId).read(db, [
    ...corrected.map((note) => note.corrections),
    ...writers.map((step) => step.writes),
  ])
  const asWrites = ({ vars = {} }: Corrections): VariableWrite[] =>
    Object.entries(vars).map(([name, value]) => ({ name, op: 'set', value }))
  const changes = [
    ...corrected.map(({ step }, index) => ({ step: step ?? 0, writes: asWrites(values[index] as Corrections) })),
    ...writers.map(({ number }, index) => ({
      step: number,
      writes: values[corrected.length + index] as unknown as VariableWrite[],
    })),
  ]
  return changes
    .sort((left, right) => left.step - right.step)
    .flatMap(({ writes }) => writes.filter(({ name }) => Object.hasOwn(file.vars, name)))
    .reduce(applyWrite, file.vars)
}

/** Top-level steps that were still open when the request closed. A fork starts those afresh. */
async function cutShortBefore({ requestId, number }: Step, isCarried: Set<number>): Promise<Set<number>> {
  const { db } = runtime()
  const { closedAt } = await db.request.findUniqueOrThrow({ where: { id: requestId }, select: { closedAt: true } })
  const where = {
    requestId,
    parent: 0,
    number: { lt: number },
    changedAt: closedAt ?? undefined,
    status: { in: ['cancelled', 'failed'] },
  }
  const steps = await db.step.findMany({ where, select: { number: true } })
  return new Set(steps.map((step) => step.number).filter((step) => !isCarried.has(step)))
}
