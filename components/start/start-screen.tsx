'use client'

import { useRouter } from 'next/navigation'
import { type ReactNode, useState } from 'react'
import { v4 as randomId } from 'uuid'
import { Callout } from '@/components/ui/callout'
import { Card, CardContent, CardFooter } from '@/components/ui/card'
import { Field } from '@/components/ui/field'
import { Form, type ReadControl, SubmitButton } from '@/components/ui/form'
import { toFormErrors } from '@/components/ui/form-errors'
import { Page, PageHeader } from '@/components/ui/page'
import { Textarea } from '@/components/ui/textarea'
import { startRequestAction } from '@/lib/actions/requests'
import type { FieldProblem } from '@/lib/nodes/fields'
import { hasCode } from '@/lib/queries/client'
import { useChange } from '@/lib/queries/use-change'
import type { FormView } from '@/lib/server/services/workflows/views'
import { type JsonObject, writeJson } from '@/lib/value'
import { controlName, FieldControl } from './field-control'
import { type Filling, JSON_INPUT, readJsonInput, readValues } from './read-values'

export function StartScreen({ form }: { form: FormView }): ReactNode {
  const { key, name, description, fields } = form
  const router = useRouter()
  const [idempotencyKey] = useState(() => randomId())
  const [problems, setProblems] = useState<FieldProblem[]>([])
  const start = useChange((values: JsonObject) => startRequestAction(key, writeJson(values), idempotencyKey), {
    onSuccess: (id) => router.push(`/requests/${id}`),
    onError: (error) => {
      // The values passed the same check here, so another version has gone live. This fetches its fields.
      if (hasCode(error, 'invalid_input')) router.refresh()
    },
  })
  const refusal = toFormErrors(
    start.error,
    fields.map((field) => field.name),
  )
  const errorOf = (field: string): string | undefined =>
    problems.find((problem) => problem.field === field)?.message ?? refusal.of(field)

  function readFilling(read: ReadControl, element: HTMLFormElement): Filling {
    if (fields.length === 0) return readJsonInput(read(controlName(JSON_INPUT)))
    return readValues(fields, (field) =>
      controlOf(element, field.name)?.validity.badInput ? null : read(controlName(field.name)),
    )
  }

  function submit(read: ReadControl, element: HTMLFormElement): void {
    const filling = readFilling(read, element)
    setProblems(filling.problems)
    start.reset()
    if (filling.problems[0]) controlOf(element, filling.problems[0].field)?.focus()
    else start.mutate(filling.values)
  }

  return (
    <Page width="narrow">
      <PageHeader breadcrumb={[{ label: 'New request', href: '/start' }]} title={name} description={description} />
      <Card>
        <Form
          noValidate
          className="gap-0"
          onSubmit={submit}
          onChange={({ target }) => setProblems(problems.filter(({ field }) => controlName(field) !== target.name))}
        >
          <CardContent className="grid grid-cols-1 gap-5 sm:p-6">
            {fields.map((field) => (
              <FieldControl key={field.name} field={field} error={errorOf(field.name)} />
            ))}
            {fields.length === 0 && (
              <Field
                label="Input (optional)"
                help="This workflow has no form. Start it as it is, or give it a JSON object."
                error={errorOf(JSON_INPUT)}
              >
                <Textarea name={controlName(JSON_INPUT)} placeholder="{}" spellCheck={false} className="font-mono" />
              </Field>
            )}
            {refusal.rest && <Callout tone="danger">{refusal.rest}</Callout>}
          </CardContent>
          <CardFooter className="justify-between sm:px-6">
            <span className="text-xs text-muted-foreground">Version {form.version}</span>
            <SubmitButton loading={start.isPending || start.isSuccess}>
              {fields.length > 0 ? 'Submit request' : 'Start'}
            </SubmitButton>
          </CardFooter>
        </Form>
      </Card>
    </Page>
  )
}

function controlOf(form: HTMLFormElement, field: string): HTMLInputElement | null {
  return form.elements.namedItem(controlName(field)) as HTMLInputElement | null
}
