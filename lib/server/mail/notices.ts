// Which of the engine's events somebody is mailed about. The rows are written in the commit of those events.
import type { EngineEvent } from '../../engine'
import type { Decision, Person } from '../../nodes/kind'
import type { RequestFacts } from '../../nodes/request-facts'
import { fromColumn, toLabel } from '../db/text'
import type { Prisma, Transaction } from '../db/types'
import { assignmentLetter, outcomeLetter, type RequestLabel, reminderLetter } from './notice-letters'
import { hasMailbox, type NewMail, toMailRow } from './rows'

export interface Postage {
  hasSmtp: boolean
  timeZone: string | undefined
}

interface Occasion {
  facts: RequestFacts
  events: EngineEvent[]
  /** This commit starts the request. */
  isNew: boolean
}

/** The request now waits for a person or an admin, so its requester cannot be expected to wait for its outcome. */
export function makesWait(event: EngineEvent): boolean {
  return event.type === 'task_opened' || (event.type === 'noted' && event.kind === 'blocked')
}

/** Where this is false, a commit does nothing more for mail. */
export function callsForNotices(events: EngineEvent[], hasWaited: boolean): boolean {
  return events.some(
    (event) =>
      makesWait(event) ||
      event.type === 'task_reminded' ||
      event.type === 'runaway_stopped' ||
      (event.type === 'request_closed' && hasWaited),
  )
}

export async function writeNotices(
  transaction: Transaction,
  occasion: Occasion,
  { hasSmtp, timeZone }: Postage,
): Promise<void> {
  const { id, requester } = occasion.facts
  const incidents = incidentsIn(occasion)
  if (incidents.length > 0) await transaction.incident.createMany({ data: incidents })

  const { number, version, hasWaited } = await transaction.request.findUniqueOrThrow({
    where: { id },
    select: { number: true, hasWaited: true, version: { select: { name: true } } },
  })
  const request = { id, number, workflowName: version.name, requester, timeZone }
  const notices = [
    ...assignmentsIn(occasion, request),
    ...(await remindersIn(transaction, occasion, request)),
    ...(hasWaited ? await outcomeIn(transaction, occasion, request) : []),
  ]
  const actors = actorsIn(occasion)
  const data = notices
    .filter(({ person, kind }) => hasMailbox(person) && (kind === 'assignment' || !actors.has(person.id)))
    .map(({ person, ...mail }) => toMailRow({ ...mail, to: [person.email], requestId: id }, hasSmtp))
  if (data.length > 0) await transaction.mail.createMany({ data })
}

type Notice = Omit<NewMail, 'to'> & { person: Person }

/** Whoever brought the commit about is looking at its result already, though maybe not at a new task of theirs. */
function actorsIn({ facts, events, isNew }: Occasion): Set<string> {
  const people = events.flatMap((event) => {
    if (event.type === 'task_answered') return event.answer.by
    return (event.type === 'noted' && event.by) || []
  })
  // A fork is started by an admin, in the name of the requester.
  if (isNew && people.length === 0) people.push(facts.requester)
  return new Set(people.map(({ id }) => id))
}

function assignmentsIn({ events }: Occasion, request: RequestLabel): Notice[] {
  const dropped = new Set(events.flatMap((event) => (event.type === 'task_dropped' ? event.task : [])))
  return events.flatMap((event): Notice[] =>
    event.type === 'task_opened' && !dropped.has(event.task)
      ? [{ kind: 'assignment', person: event.person, taskId: event.task, ...assignmentLetter(event, request) }]
      : [],
  )
}

async function remindersIn(transaction: Transaction, { events }: Occasion, request: RequestLabel): Promise<Notice[]> {
  const nudgers = new Map(
    events.flatMap((event) => (event.type === 'task_reminded' ? [[event.task, event.nudgedBy]] : [])),
  )
  if (nudgers.size === 0) return []
  const open = await transaction.task.findMany({
    where: { requestId: request.id, status: 'open', assignee: { banned: false } },
    select: { id: true, title: true, decisions: true, dueAt: true, assignee: true },
  })
  return open
    .filter(({ id }) => nudgers.has(id))
    .map(({ id, title, decisions, dueAt, assignee }) => {
      const task = {
        task: id,
        title: fromColumn<string>(title),
        decisions: fromColumn<Decision[]>(decisions),
        dueAt: dueAt?.getTime() ?? null,
      }
      return { kind: 'reminder', person: assignee, taskId: id, ...reminderLetter(task, request, nudgers.get(id)) }
    })
}

async function outcomeIn(transaction: Transaction, { events }: Occasion, request: RequestLabel): Promise<Notice[]> {
  const closing = events.find((event) => event.type === 'request_closed')
  // Only its requester can withdraw it.
  if (!closing || closing.status === 'withdrawn') return []
  const person = await transaction.user.findFirst({ where: { id: request.requester.id, banned: false } })
  const answer = events.findLast((event) => event.type === 'task_answered')?.answer
  const rejection = closing.status === 'rejected' && answer?.decision === 'reject' ? answer : undefined
  return person ? [{ kind: 'outcome', person, ...outcomeLetter(closing, request, rejection) }] : []
}

function incidentsIn({ facts: { id: requestId }, events }: Occasion): Prisma.IncidentCreateManyInput[] {
  return events.flatMap((event): Prisma.IncidentCreateManyInput[] => {
    const at = new Date(event.at)
    if (event.type === 'runaway_stopped') return [{ requestId, at, nodeName: toLabel(event.nodeName) }]
    return event.type === 'noted' && event.kind === 'blocked' ? [{ requestId, at, step: event.step }] : []
  })
}
