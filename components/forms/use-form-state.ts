// A form while it is being filled in. `FormFiller` is one of these in a <form>; an approval holds several.
import { type RefObject, useEffect, useMemo, useRef, useState } from 'react'
import { type Field, type FieldProblem, type FormContext, keepDeclared, settleForm } from '@/lib/nodes/fields'
import { CallError } from '@/lib/queries/client'
import { isEqual, type Json, type JsonObject, own, writeJson } from '@/lib/value'
import { type Draft, dropDraft, fitDraft, kindsOf, loadDraft, saveDraft, storageKey } from './drafts'
import { type Entries, JSON_INPUT, readEntries, readJsonInput } from './entries'
import { useFormViewer } from './viewer'

export interface FormOptions {
  fields: Field[]
  /** What it holds wherever nothing has been entered. */
  values?: JsonObject
  /** `request.requester` is what its expressions read. Without it, those that do are left to the server. */
  context?: Partial<FormContext>
  /** Names the form or task under which what is entered survives a reload. */
  draftKey?: string
  /** All other fields are read-only. */
  editable?: string[]
  /** In a preview or a test, a file is named and not stored. */
  uploadFor?: 'request' | 'preview'
}

export interface FormState extends Pick<FormOptions, 'fields' | 'uploadFor'> {
  entries: Entries
  /** With defaults and computed fields, and without what is not shown. */
  values: JsonObject
  /** The entered values that differ from those it started with. An emptied one is null. */
  changes: JsonObject
  unshown: Set<string>
  restored: Draft | undefined
  isUploading: boolean
  element: RefObject<HTMLDivElement | null>
  isEditable(name: string): boolean
  errorOf(path: string): string | undefined
  /** `path` is the control's. `change` is given the entry of the field that the control is in. */
  enter(path: string, change: (entry: Json | undefined) => Json): void
  /** From now on, what is wrong with this control shows. */
  leave(path: string): void
  whileUploading(upload: Promise<void>): void
  /** Shows all that is wrong and moves focus to the first. Gives whether the values can be sent. */
  check(): boolean
  /** Puts a refusal at its fields, whose paths start with `prefix` there. Gives whether all of it found a place. */
  place(error: unknown, prefix?: string): boolean
  /** The values were taken, so their draft goes. */
  forgetDraft(): void
  discard(): void
}

const NONE: JsonObject = {}

export function useFormState(options: FormOptions): FormState {
  const { fields, values: initial = NONE, context, draftKey, editable, uploadFor } = options
  const viewer = useFormViewer()
  const key = viewer && draftKey ? storageKey(viewer.id, draftKey) : undefined
  const [entered, setEntered] = useState<Entries>(NONE)
  const [restored, setRestored] = useState<Draft>()
  const [revealed, setRevealed] = useState<ReadonlySet<string> | 'all'>(new Set())
  const [refused, setRefused] = useState<FieldProblem[]>([])
  const [uploads, setUploads] = useState(0)
  const [focusCalls, setFocusCalls] = useState(0)
  const element = useRef<HTMLDivElement>(null)
  const isUnsaved = useRef(false)
  const isEditable = (name: string): boolean => editable?.includes(name) ?? true

  // biome-ignore lint/correctness/useExhaustiveDependencies: a draft is read once, not whenever the fields are fetched again
  useEffect(() => {
    const draft = key === undefined ? undefined : loadDraft(key, fields)
    setRestored(draft)
    setEntered(draft?.entries ?? NONE)
  }, [key])

  useEffect(() => {
    if (key && isUnsaved.current) saveDraft(key, fields, entered)
    isUnsaved.current = false
  }, [key, fields, entered])

  useEffect(() => {
    const first = focusCalls > 0 && element.current?.querySelector<HTMLElement>('[aria-invalid], [data-invalid]')
    if (first) first.focus()
  }, [focusCalls])

  // The form can change under what is entered: a new version goes live, or its author is editing it.
  const kinds = useMemo(() => kindsOf(fields), [fields])
  const [enteredIn, setEnteredIn] = useState(kinds)
  if (!isEqual(enteredIn, kinds)) {
    setEnteredIn(kinds)
    setEntered(fitDraft(fields, enteredIn, entered).entries)
  }

  const start = useMemo(() => startingEntries(fields, initial), [fields, initial])
  const entries = useMemo(() => ({ ...start, ...entered }), [start, entered])
  const { values, unshown, ...found } = useMemo(() => workOut(fields, entries, context), [fields, entries, context])
  // Of values that were submitted before, only the changes are checked here. The rest is for the server to say.
  const problems = found.problems.filter(({ field }) => !editable || Object.hasOwn(entered, topOf(field)))
  const changed = Object.keys(entered).filter(
    (name) => isEditable(name) && !isEqual(own(values, name) ?? null, own(initial, name) ?? null),
  )

  function errorOf(path: string): string | undefined {
    const isRevealed = revealed === 'all' || revealed.has(path)
    return [...(isRevealed ? problems : []), ...refused].find(({ field }) => field === path)?.message
  }

  function enter(path: string, change: (entry: Json | undefined) => Json): void {
    const name = topOf(path)
    isUnsaved.current = true
    setEntered((held) => ({ ...held, [name]: change(own({ ...start, ...held }, name)) }))
    setRefused((held) => held.filter(({ field }) => topOf(field) !== name))
  }

  function check(): boolean {
    const isReady = problems.length === 0 && uploads === 0
    setRevealed('all')
    setRefused([])
    if (!isReady) setFocusCalls((count) => count + 1)
    return isReady
  }

  function place(error: unknown, prefix = ''): boolean {
    const all = (error instanceof CallError && error.body.fields) || []
    const isOnScreen = (path: string): boolean =>
      fields.some(({ name }) => name === topOf(path) && isEditable(name) && !unshown.has(name))
    const placed = all
      .filter(({ field }) => field.startsWith(prefix))
      .map(({ field, message }) => ({ field: field.slice(prefix.length), message }))
      .filter(({ field }) => isOnScreen(field))
    setRefused(placed)
    if (placed.length > 0) setFocusCalls((count) => count + 1)
    return placed.length > 0 && placed.length === all.length
  }

  function forgetDraft(): void {
    if (key) dropDraft(key)
    setRestored(undefined)
  }

  return {
    ...{ fields, uploadFor, entries, values, unshown, restored, element },
    ...{ isEditable, errorOf, enter, check, place, forgetDraft },
    changes: Object.fromEntries(changed.map((name) => [name, own(values, name) ?? null])),
    isUploading: uploads > 0,
    leave: (path) => setRevealed((held) => (held === 'all' ? held : new Set(held).add(path))),
    whileUploading(upload) {
      setUploads((count) => count + 1)
      void upload.finally(() => setUploads((count) => count - 1))
    },
    discard() {
      forgetDraft()
      setEntered(NONE)
      setRevealed(new Set())
      setRefused([])
    },
  }
}

function topOf(path: string): string {
  return path.split('.')[0] ?? path
}

/** Line items start with the rows that they cannot do without. */
function startingEntries(fields: Field[], values: JsonObject): Entries {
  if (fields.length === 0) {
    return Object.keys(values).length > 0 ? { [JSON_INPUT]: writeJson(values, { pretty: true }) } : {}
  }
  const blankRows = fields
    .filter((field) => field.type === 'lines' && !field.default && (field.min || field.required))
    .map(({ name, min }) => [name, Array.from({ length: min || 1 }, () => ({}))])
  return { ...Object.fromEntries(blankRows), ...keepDeclared(fields, values) }
}

function workOut(fields: Field[], entries: Entries, context: FormOptions['context']): ReturnType<typeof settleForm> {
  if (fields.length === 0) return { ...readJsonInput(String(entries[JSON_INPUT] ?? '')), unshown: new Set() }
  const reading = readEntries(fields, entries)
  const settled = settleForm(fields, reading.values, { now: Date.now(), request: {}, ...context })
  const isShown = ({ field }: FieldProblem): boolean =>
    !settled.unshown.has(field) && !settled.unshown.has(topOf(field))
  return { ...settled, problems: [...reading.problems.filter(isShown), ...settled.problems] }
}
