// Checks a form's values before they are sent, and places what is wrong with them. Start forms and tasks share it.
import type { UseMutationResult } from '@tanstack/react-query'
import { type ComponentProps, useState } from 'react'
import type { Form, ReadControl } from '@/components/ui/form'
import { toFormErrors } from '@/components/ui/form-errors'
import type { Field, FieldProblem } from '@/lib/nodes/fields'
import type { JsonObject } from '@/lib/value'
import { controlName } from './field-control'
import { type Filling, JSON_INPUT, readJsonInput, readValues } from './read-values'

interface FormState {
  formProps: ComponentProps<typeof Form>
  errorOf: (field: string) => string | undefined
  /** A refusal that belongs to no field. */
  refusal: Error | null
}

/** With `json` in place of fields, the form has one control, for a JSON object. */
export function useFilling<Value>(
  fields: Field[] | 'json',
  send: UseMutationResult<Value, Error, JsonObject>,
): FormState {
  const [problems, setProblems] = useState<FieldProblem[]>([])
  const refused = toFormErrors(send.error, fields === 'json' ? [] : fields.map(({ name }) => name))

  function readFilling(read: ReadControl, form: HTMLFormElement): Filling {
    if (fields === 'json') return readJsonInput(read(controlName(JSON_INPUT)))
    return readValues(fields, ({ name }) => (controlOf(form, name)?.validity.badInput ? null : read(controlName(name))))
  }

  function submit(read: ReadControl, form: HTMLFormElement): void {
    const filling = readFilling(read, form)
    setProblems(filling.problems)
    send.reset()
    if (filling.problems[0]) controlOf(form, filling.problems[0].field)?.focus()
    else send.mutate(filling.values)
  }

  return {
    formProps: {
      noValidate: true,
      onSubmit: submit,
      onChange: ({ target }) => setProblems(problems.filter(({ field }) => controlName(field) !== target.name)),
    },
    errorOf: (field) => problems.find((problem) => problem.field === field)?.message ?? refused.of(field),
    refusal: refused.rest === undefined ? null : send.error,
  }
}

function controlOf(form: HTMLFormElement, field: string): HTMLInputElement | null {
  return form.elements.namedItem(controlName(field)) as HTMLInputElement | null
}
