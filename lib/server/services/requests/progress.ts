import { type Note as EngineNote, type NoteKind, stepId } from '../../../engine'
import { limits } from '../../../limits'
import type { Actor } from '../../auth/actor'
import { fromColumn } from '../../db/text'
import type { Note } from '../../db/types'
import { runtime } from '../../runtime/current'
import { canAuthor, canSeeStepData, isAdmin } from '../rights'
import { toTaskView, withAssignee } from '../tasks/views'
import { findVisibleRequest } from './find'
import { toStepView, withoutValues } from './steps'
import type { NoteView, Progress } from './views'

/** The Progress Path. */
export async function getProgress(actor: Actor, requestId: string): Promise<Progress> {
  const { db } = runtime()
  const request = await findVisibleRequest(actor, requestId)
  const seeStepData = canSeeStepData(actor)

  const stepCount = (await db.step.aggregate({ where: { requestId }, _max: { number: true } }))._max.number ?? 0
  const oldest = stepCount - limits.progressSteps + 1
  const steps = await db.step.findMany({
    where: { requestId, OR: [{ number: { gte: oldest } }, { status: { in: ['running', 'waiting', 'blocked'] } }] },
    omit: withoutValues,
    orderBy: { number: 'asc' },
  })
  const olderOpenSteps = steps.map(({ number }) => number).filter((number) => number < oldest)
  const onShownSteps = [{ step: { gte: oldest } }, { step: { in: olderOpenSteps } }]
  const tasks = await db.task.findMany({
    where: { requestId, OR: onShownSteps },
    include: withAssignee,
    orderBy: { number: 'asc' },
  })
  const notes = await db.note.findMany({
    where: { requestId, OR: [...onShownSteps, { step: null }], kind: seeStepData ? undefined : { not: 'logged' } },
    orderBy: { number: 'asc' },
  })

  const isOpen = request.closedAt === null
  return {
    request,
    steps: steps.map((step) => toStepView(step, seeStepData)),
    stepsLeftOut: Math.max(stepCount - steps.length, 0),
    tasks: tasks.map((task) => toTaskView(task, actor)),
    notes: notes.map((note) => toNoteView(note, seeStepData)),
    can: {
      repair: isOpen && isAdmin(actor),
      cancel: isOpen && isAdmin(actor),
      withdraw: isOpen && request.requester.id === actor.id,
      erase: !isOpen && isAdmin(actor),
      seeStepData,
      edit: canAuthor(actor),
    },
  }
}

function toNoteView(note: Note, withDetail: boolean): NoteView {
  const { by, text, error } = fromColumn<Omit<EngineNote, 'kind'>>(note.content)
  return {
    id: String(note.number),
    step: note.step === null ? null : stepId(note.requestId, note.step),
    kind: note.kind as NoteKind,
    at: note.at.toISOString(),
    by: by ?? null,
    text: text ?? null,
    error: error ? { ...error, detail: withDetail ? (error.detail ?? null) : undefined } : null,
  }
}
