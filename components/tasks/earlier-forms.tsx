'use client'

import { type ReactNode, useEffect, useMemo, useState } from 'react'
// What a task shows of the forms before it, and what its person changes in them.
import { isTyped } from '@/components/forms/entries'
import { FormControls } from '@/components/forms/form-controls'
import { FormValues } from '@/components/forms/form-values'
import { type FormState, useFormState } from '@/components/forms/use-form-state'
import type { ShownForm } from '@/lib/engine'
import type { TaskDetail } from '@/lib/server/services/tasks/views'
import type { JsonObject } from '@/lib/value'

export interface Edits {
  /** The forms on screen, by what the keys of their fields start with. */
  forms: Map<string, FormState>
  /** The `edits` of an answer. Undefined, with the faults shown, if they cannot be sent. */
  read(): JsonObject | undefined
  /** Gives whether the refusal is now shown at its fields. */
  place(error: unknown): boolean
  forget(): void
}

/** Text that cannot be read as a number changes no value, and must not be dropped unseen. */
function isTouched({ changes, entries, isUploading }: FormState): boolean {
  return isUploading || Object.keys(changes).length > 0 || Object.values(entries).some(isTyped)
}

export function useEdits(): Edits {
  const [edits] = useState((): Edits => {
    const forms = new Map<string, FormState>()
    return {
      forms,
      read() {
        const changed = [...forms].filter(([, form]) => isTouched(form))
        if (!changed.every(([, form]) => form.check())) return undefined
        const entries = changed.flatMap(([prefix, { changes }]) =>
          Object.entries(changes).map(([name, value]) => [prefix + name, value]),
        )
        return Object.fromEntries(entries)
      },
      place: (error) => [...forms].map(([prefix, form]) => form.place(error, prefix)).includes(true),
      forget() {
        for (const form of forms.values()) form.forgetDraft()
      },
    }
  })
  return edits
}

/** Without `edits`, all of it is read-only. */
export function EarlierForms({ task, edits }: { task: TaskDetail; edits?: Edits }): ReactNode {
  const isTitled = task.forms.length > 1 || task.fields !== null
  return task.forms.map((form) => (
    <div key={form.node} className="grid grid-cols-1 gap-3">
      {isTitled && <p className="wrap-anywhere font-medium">{form.isTrigger ? 'The request' : form.name}</p>}
      {edits && form.editable.length > 0 ? (
        <EditableForm task={task} form={form} edits={edits} />
      ) : (
        <FormValues fields={form.fields} values={form.values} />
      )}
    </div>
  ))
}

function EditableForm({ task, form, edits }: { task: TaskDetail; form: ShownForm; edits: Edits }): ReactNode {
  const { node, isTrigger, fields, values, editable } = form
  const context = useMemo(() => ({ request: { requester: { ...task.requester } } }), [task.requester])
  const state = useFormState({ fields, values, editable, context, draftKey: `task:${task.id}:${node}` })
  const prefix = isTrigger ? '' : `${node}.`
  useEffect(() => {
    edits.forms.set(prefix, state)
    return () => void edits.forms.delete(prefix)
  })

  const readOnly = fields.filter(({ name }) => !editable.includes(name))
  const isChanged = Object.keys(state.changes).length > 0
  // A total follows what is typed.
  const computed = Object.entries(state.values).filter(([name]) =>
    readOnly.some((field) => field.name === name && field.compute),
  )
  return (
    <>
      {readOnly.some(({ type }) => type !== 'section') && (
        <FormValues fields={readOnly} values={isChanged ? { ...values, ...Object.fromEntries(computed) } : values} />
      )}
      <div className="grid grid-cols-1 gap-3 rounded-lg border bg-background p-3">
        <FormControls form={state} only={editable} />
        <p className="text-xs text-muted-foreground">What you change here goes on the record with your answer.</p>
      </div>
    </>
  )
}
