// Works out from a closed request's history what a fork of it starts with.
import {
  asWrites,
  changesToKeep,
  divideHistory,
  type Inheritance,
  isInPlan,
  isVetoed,
  type Legacy,
  type Note,
  type PastChange,
  type PastResult,
  type PastStep,
  type StepStatus,
} from '../../../engine'
import { action, isRepeatable } from '../../../nodes/kinds/action'
import { isQueryRepeatable, query } from '../../../nodes/kinds/query'
import type { VariableWrite } from '../../../nodes/reducers'
import type { JsonObject } from '../../../value'
import type { Plan } from '../../../workflow/plan'
import { fromColumn } from '../../db/text'
import type { Note as NoteRow, Step } from '../../db/types'
import { ValueStore } from '../../db/value-store'
import { runtime } from '../../runtime/current'
import { conflict } from '../errors'

export interface Past extends Legacy {
  /** Where the fork starts. */
  node: string
  carried: (PastResult & { name: string })[]
}

const traits = {
  number: true,
  node: true,
  kind: true,
  parent: true,
  within: true,
  attempts: true,
  writes: true,
  changedAt: true,
} as const

interface Traced extends Pick<Step, keyof typeof traits> {
  /** The top-level step that it ran under, or itself. */
  top: Pick<Step, 'number' | 'node'>
  /** What is written inside a sync block is recorded again on the block, if that succeeds. */
  isHeldBack: boolean
}

interface History {
  requestId: string
  steps: Map<number, Traced>
  notes: NoteRow[]
}

/** A step inside a loop, block or sub-workflow cannot run without it, so a fork starts with that. */
export async function pastBefore(plan: Plan, { requestId, number }: Step): Promise<Past> {
  const history = await readHistory(requestId)
  const rows = await runtime().db.step.findMany({ where: { requestId, parent: 0 }, orderBy: { number: 'asc' } })
  const topLevel = rows.map((row) => ({
    ...row,
    status: row.status as StepStatus,
    ports: fromColumn<string[]>(row.ports) ?? [],
  }))
  const top = history.steps.get(number)?.top.number
  const chosen = topLevel.find((step) => step.number === top) as (typeof topLevel)[number]
  if (!isInPlan(plan, chosen)) {
    throw conflict('cannot_fork', `The request was moved to version ${plan.version}, which no longer has this step.`)
  }
  if (isVetoed(chosen)) {
    throw conflict('cannot_fork', `This step did not run, because ${chosen.reason}. Fork from that step instead.`)
  }

  const division = divideHistory(plan, topLevel, chosen)
  const inDoubt = stepsInDoubt(plan, history)
  const { first, changes } = await readChanges(plan, history)
  return {
    node: division.from.node,
    carried: await withResults(requestId, division.carried),
    sentBack: await withResults(requestId, division.sentBack),
    cutShort: division.cutShort.map((step) => ({ node: step.node, isInDoubt: inDoubt.has(step.number) })),
    inheritance: { first, changes: changesToKeep(plan, division, changes) },
  }
}

async function readHistory(requestId: string): Promise<History> {
  const { db } = runtime()
  const orderBy = { number: 'asc' } as const
  const steps = new Map<number, Traced>()
  for (const step of await db.step.findMany({ where: { requestId }, select: traits, orderBy })) {
    const parent = steps.get(step.parent)
    const isHeldBack = parent !== undefined && (parent.kind === 'sync' || parent.isHeldBack)
    steps.set(step.number, { ...step, top: parent?.top ?? step, isHeldBack })
  }
  const kind = { in: ['blocked', 'retried', 'moved', 'forked', 'continued'] }
  return { requestId, steps, notes: await db.note.findMany({ where: { requestId, kind }, orderBy }) }
}

async function withResults(requestId: string, steps: (PastStep & Omit<Step, 'ports'>)[]): Promise<Past['carried']> {
  const outputs = await new ValueStore(requestId).read(
    runtime().db,
    steps.map(({ output }) => output),
  )
  return steps.map(({ number, node, name, kind, status, ports, attempts, errorCode, ...row }, index) => {
    const output = row.output === null ? undefined : outputs[index]
    const detail = fromColumn<string>(row.errorDetail) ?? undefined
    const error = errorCode === null ? undefined : { code: errorCode, message: row.errorMessage ?? '', detail, node }
    return { number, node, name, kind, status, ports, attempts, output, error }
  })
}

/** The top-level steps under which a call that is not safe to repeat was tried, here or in an earlier request. */
function stepsInDoubt(plan: Plan, { steps, notes }: History): Set<number | undefined> {
  const family = plan.family()
  const isUnsafeCall = ({ kind, node, within, attempts }: Traced): boolean => {
    if (kind === 'email') return attempts > 0
    if ((kind !== 'action' && kind !== 'query') || attempts === 0) return false
    const home = within === null ? plan : family.get(within)
    const statement = home?.nodesOf(query).find(({ id }) => id === node)
    if (statement) return !isQueryRepeatable(statement.config)
    const call = home?.nodesOf(action).find(({ id }) => id === node)
    return !home || !call || !isRepeatable(call.config, home.frozen.operations)
  }
  const unknown = notes.filter(({ content }) => fromColumn<Note>(content).error?.code === 'outcome_unknown')
  const doubtful = [...[...steps.values()].filter(isUnsafeCall), ...unknown.map(({ step }) => steps.get(step ?? 0))]
  return new Set(doubtful.map((step) => step?.top.number))
}

/** Every change to the request's own variables, oldest first. */
async function readChanges(plan: Plan, { requestId, steps, notes }: History): Promise<Inheritance> {
  const read = async <Value>(columns: (string | null)[]): Promise<Value[]> =>
    (await new ValueStore(requestId).read(runtime().db, columns)) as Value[]
  const under = ({ top }: Traced): Pick<PastChange, 'step' | 'node'> => ({ step: top.number, node: top.node })

  const writers = [...steps.values()].filter(({ writes, within, isHeldBack }) => writes && !within && !isHeldBack)
  const written = await read<VariableWrite[]>(writers.map(({ writes }) => writes))
  const retries = notes.filter(({ step, corrections }) => corrections && steps.get(step ?? 0)?.within === null)
  const corrected = await read<{ vars?: JsonObject }>(retries.map(({ corrections }) => corrections))
  const beginnings = notes.filter(({ kind }) => kind === 'forked' || kind === 'continued')
  const [inherited] = await read<Inheritance>(beginnings.map(({ corrections }) => corrections))

  // A correction comes before the steps that it set going, which end at the same instant.
  const timed = [
    ...retries.map(({ step, at }, index) => {
      const writes = asWrites(corrected[index]?.vars ?? {})
      return { at, change: { ...under(steps.get(step ?? 0) as Traced), writes, isCorrection: true } }
    }),
    ...writers.map((step, index) => ({ at: step.changedAt, change: { ...under(step), writes: written[index] ?? [] } })),
  ].sort((left, right) => left.at.getTime() - right.at.getTime())
  return {
    first: await firstValues(plan, notes, inherited?.first),
    changes: [...(inherited?.changes ?? []), ...timed.map(({ change }) => change)],
  }
}

/** A variable begins with the value of the first version that had it, whatever a later one says. */
async function firstValues({ file }: Plan, notes: NoteRow[], inherited: JsonObject = {}): Promise<JsonObject> {
  let first = inherited
  for (const { content } of notes.filter(({ kind }) => kind === 'moved')) {
    const earlier = await runtime().plans.get(file.key, fromColumn<Required<Note>>(content).versions.from)
    first = { ...earlier.file.vars, ...first }
  }
  return Object.fromEntries(
    Object.entries({ ...file.vars, ...first }).filter(([name]) => Object.hasOwn(file.vars, name)),
  )
}
