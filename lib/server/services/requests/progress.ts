import { z } from 'zod'
import { type StepStatus, stepId } from '../../../engine'
import { limits } from '../../../limits'
import { kindOf } from '../../../nodes/registry'
import type { Plan } from '../../../workflow/plan'
import type { Actor } from '../../auth/actor'
import { placeInQueue } from '../../db/admission-queue'
import { fromColumn } from '../../db/text'
import type { Note } from '../../db/types'
import { ValueStore } from '../../db/value-store'
import { runtime } from '../../runtime/current'
import { parseInput } from '../input'
import { isAdmin } from '../rights'
import { mayNudge } from '../tasks/nudge'
import { toTaskView, withAssignee } from '../tasks/views'
import { findVisibleRow, planOf, toRequestSummary } from './find'
import { describeNext } from './next'
import { toNoteView } from './notes'
import { relativesOf } from './relatives'
import { type Sight, sightOf } from './sight'
import { OPEN, type Picks, StepTree, type Tally } from './step-tree'
import { type StepRow, toStepView } from './steps'
import { veilOf } from './veil'
import type { EarlierVisits, Located, Progress, RequestSummary, StepView } from './views'
import { explainWaiting, openStateOf } from './waiting'

const PICK = /-(\d{1,9})(?::(\d{1,9}))?$/

export const showing = z.object({
  show: z
    .string()
    .transform((text) => text.split(','))
    .pipe(z.array(z.string().regex(PICK, 'must be the id of a step, or ID:ITERATION')))
    .default([]),
})

/** The Progress Path. */
export async function getProgress(actor: Actor, requestId: string, query: unknown = {}): Promise<Progress> {
  const { db } = runtime()
  const row = await findVisibleRow(actor, requestId)
  const request = toRequestSummary(row)
  const picks: Picks = new Map(parseInput(showing, query).show.map(toPick))
  const plan = await planOf(request)
  const sight = await sightOf(actor, request, row.involvement)
  const seeStepData = sight.seesStepData
  const tree = new StepTree(db, requestId)

  const blocked = await tree.locate({ status: 'blocked' })
  const failed = [...blocked, ...(await tree.locate({ status: 'failed' }))]
  const open = await tree.locate({ status: { in: OPEN } })
  const myTasks = await db.task.findMany({
    where: { requestId, assigneeId: actor.id, status: { in: ['open', 'checking'] } },
    select: { step: true },
    orderBy: { number: 'asc' },
    take: limits.progressMarks,
  })
  const waitingForMe = await tree.locate({ number: { in: myTasks.map(({ step }) => step) } })
  const { steps, earlier, unfolded } = await tree.unfold(picks, { failed, open }, hasStepsInside)

  const shown = { in: [...new Set([...steps, ...blocked, ...waitingForMe].map(({ number }) => number))] }
  const tasks = await db.task.findMany({ where: { requestId, step: shown }, include: withAssignee })
  const visibleNotes = { requestId, kind: { notIn: seeStepData ? ['found'] : ['found', 'logged'] } }
  const notes = [
    ...(await db.note.findMany({ where: { ...visibleNotes, step: shown } })),
    ...(await db.note.findMany({ where: { ...visibleNotes, step: null } })),
  ]

  const located = (step: StepRow): Located => ({
    step: toStepView(step, sight),
    under: tree.trailOf(step).map(({ container, iteration }) => ({
      step: stepId(requestId, container.number),
      name: container.name,
      kind: container.kind,
      iteration: container.iterationsStarted === null ? null : iteration,
    })),
  })
  const byNumber = (left: { number: number }, right: { number: number }): number => left.number - right.number
  notes.sort(byNumber)
  const holdsValues = ({ kind }: Note): boolean => kind === 'amended' || (seeStepData && kind === 'retried')
  const corrections = await new ValueStore(requestId).read(
    db,
    notes.map((note) => (holdsValues(note) ? note.corrections : null)),
  )
  const views = steps.map((step) => toStepView(step, sight))
  const withinOf = new Map([...steps, ...blocked, ...waitingForMe].map(({ number, within }) => [number, within]))
  const workflowOf = ({ step }: Note): { plan: Plan; isCalled: boolean } => {
    const within = withinOf.get(step ?? 0) ?? null
    return { plan: planWithin(plan, within), isCalled: within !== null }
  }
  const veil = await veilOf(request, sight)
  const state = await openStateOf(request)

  return veil.overProgress({
    request,
    queuePlace: request.isQueued ? await placeInQueue(db, requestId) : null,
    steps: views,
    stepsLeftOut: earlier.reduce((sum, { parent, count }) => sum + (parent === 0 ? count : 0), 0),
    earlier: earlier.map((tally) => toEarlierVisits(tally, requestId)),
    sentBack: Object.fromEntries(views.flatMap((step) => sendBacksOf(step, plan))),
    hasMoreFailures: failed.length >= limits.progressMarks,
    unfolded: Object.fromEntries([...unfolded].map(([number, scope]) => [stepId(requestId, number), scope])),
    blocked: blocked.map((step) => ({ ...located(step), exits: planWithin(plan, step.within).graph.exits(step.node) })),
    waitingForMe: waitingForMe.map(located),
    tasks: tasks.sort(byNumber).map((task) => toTaskView(task, actor, sight)),
    notes: notes.map((note, index) => toNoteView(note, corrections[index] ?? null, sight, workflowOf(note))),
    waiting: await explainWaiting(actor, request, state, veil),
    next: state ? await describeNext(state, sight) : [],
    relatives: await relativesOf(actor, requestId),
    can: abilitiesOf(actor, request, sight, row.isPurged),
  })
}

function hasStepsInside({ kind }: StepRow): boolean {
  return kind === 'subworkflow' || kindOf(kind)?.container !== undefined
}

function toPick(text: string): [number, number | null] {
  const [, step, iteration] = PICK.exec(text) ?? []
  return [Number(step), iteration === undefined ? null : Number(iteration)]
}

function toEarlierVisits({ parent, node, status, ports, count }: Tally, requestId: string): EarlierVisits {
  return {
    parent: parent === 0 ? null : stepId(requestId, parent),
    node,
    status: status as StepStatus,
    ports: fromColumn<string[]>(ports) ?? [],
    count,
  }
}

function planWithin(plan: Plan, within: string | null): Plan {
  return (within && plan.family().get(within)) || plan
}

function sendBacksOf({ id, node, within, ports }: StepView, plan: Plan): [step: string, target: string][] {
  const { graph } = planWithin(plan, within)
  const taken = ports.flatMap((port) => graph.outgoing(node, port))
  return taken.filter((edge) => graph.isSendBack(edge)).map(({ to }) => [id, to])
}

function abilitiesOf(actor: Actor, request: RequestSummary, sight: Sight, wasPurged: boolean): Progress['can'] {
  const { held, seesValues, seesStepData } = sight
  const isOpen = request.closedAt === null
  const operates = held.has('operate')
  const mayGoOn = operates && seesStepData && !wasPurged
  return {
    repair: isOpen && operates,
    cancel: isOpen && operates,
    withdraw: isOpen && !request.isWithdrawing && request.requester.id === actor.id,
    nudge: isOpen && mayNudge(actor, request, held),
    correct: isOpen && operates && seesStepData,
    move: isOpen && operates,
    fork: !isOpen && mayGoOn,
    continue: request.status === 'completed' && !request.override && mayGoOn,
    erase: !isOpen && isAdmin(actor),
    seeValues: seesValues,
    seeStepData: seesStepData,
    oversee: held.has('status'),
    edit: held.has('edit'),
  }
}
