import { type Amendment, type Corrections, type Note as EngineNote, type NoteKind, stepId } from '../../../engine'
import { accessKey } from '../../../nodes/task-settings'
import type { Json } from '../../../value'
import type { Plan } from '../../../workflow/plan'
import { fromColumn } from '../../db/text'
import type { Note } from '../../db/types'
import type { Sight } from './sight'
import type { AmendmentView, NoteView } from './views'

/** `workflow` is the one that the note's step belongs to. */
export function toNoteView(
  note: Note,
  values: Json,
  sight: Sight,
  workflow: { plan: Plan; isCalled: boolean },
): NoteView {
  const { seesStepData, seesInputField } = sight
  const isAmendment = note.kind === 'amended'
  // A sub-workflow's input is the data of a step.
  const isInSight = ({ key }: Amendment): boolean =>
    seesStepData || (!workflow.isCalled && !key.includes('.') && seesInputField(key))
  const mayQuoteHidden = sight.isRestricted && !isAmendment && note.corrections !== null
  const amendments = isAmendment ? (values as unknown as Amendment[]) : []
  const { by, text, error, versions } = fromColumn<Omit<EngineNote, 'kind'>>(note.content)
  // Whatever a person writes may quote the data.
  const isTextShown = !mayQuoteHidden && (sight.seesValues || !by || by.id === sight.viewerId)
  return {
    id: String(note.number),
    step: note.step === null ? null : stepId(note.requestId, note.step),
    kind: note.kind as NoteKind,
    at: note.at.toISOString(),
    by: by ?? null,
    // The reason for a correction tends to quote the value.
    text: amendments.every(isInSight) && isTextShown ? (text ?? null) : null,
    versions: versions ?? null,
    corrections: isAmendment ? null : (values as Corrections | null),
    amendments: amendments.filter(isInSight).map((change) => withField(change, workflow.plan)),
    error: error ? { ...error, detail: seesStepData ? (error.detail ?? null) : undefined } : null,
  }
}

/** A field that this version does not have is shown as plain text. */
function withField(amendment: Amendment, plan: Plan): AmendmentView {
  const { key, label } = amendment
  const [declared] = plan.forms.flatMap(({ id, kind, config }) =>
    (kind.fields?.(config) ?? []).filter(({ name }) => accessKey(id, name, plan.start.id) === key),
  )
  return { ...amendment, field: declared ?? { name: key, label, type: 'text', required: false } }
}
