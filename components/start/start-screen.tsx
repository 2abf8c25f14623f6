'use client'

import { useRouter } from 'next/navigation'
import { type ReactNode, useState } from 'react'
import { v4 as randomId } from 'uuid'
import { Callout } from '@/components/ui/callout'
import { Card, CardContent, CardFooter } from '@/components/ui/card'
import { Field } from '@/components/ui/field'
import { Form, SubmitButton } from '@/components/ui/form'
import { Page, PageHeader } from '@/components/ui/page'
import { Textarea } from '@/components/ui/textarea'
import { startRequestAction } from '@/lib/actions/requests'
import { hasCode } from '@/lib/queries/client'
import { useChange } from '@/lib/queries/use-change'
import type { FormView } from '@/lib/server/services/workflows/views'
import { type JsonObject, writeJson } from '@/lib/value'
import { controlName, FieldControl } from './field-control'
import { JSON_INPUT } from './read-values'
import { isRefusedByBlock, Refusal } from './refusal'
import { useFilling } from './use-filling'

export function StartScreen({ form }: { form: FormView }): ReactNode {
  const { key, name, description, state, fields } = form
  const router = useRouter()
  const [idempotencyKey, setIdempotencyKey] = useState(() => randomId())
  const start = useChange((values: JsonObject) => startRequestAction(key, writeJson(values), idempotencyKey), {
    onSuccess: (id) => router.push(`/requests/${id}`),
    onError: (error) => {
      // The values passed the same check here, so another version has gone live. This fetches its fields.
      if (hasCode(error, 'invalid_input')) router.refresh()
      // The old key now stands for an earlier request, and would only bring back this refusal.
      if (isRefusedByBlock(error) || hasCode(error, 'already_submitted')) setIdempotencyKey(randomId())
    },
  })
  const { formProps, errorOf, refusal } = useFilling(fields.length > 0 ? fields : 'json', start)

  return (
    <Page width="narrow">
      <PageHeader breadcrumb={[{ label: 'New request', href: '/start' }]} title={name} description={description} />
      {state !== 'active' && !refusal && (
        <Callout tone="warning" title={`This workflow is ${state}`}>
          {state === 'paused'
            ? 'It takes no new requests until an author resumes it.'
            : 'It no longer takes new requests.'}
        </Callout>
      )}
      <Card>
        <Form {...formProps} className="gap-0">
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
            {refusal && <Refusal error={refusal} />}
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
