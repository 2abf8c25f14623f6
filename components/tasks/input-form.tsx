'use client'

import { type ReactNode, useMemo } from 'react'
import { FormFiller } from '@/components/forms/form-filler'
import { Refusal } from '@/components/start/refusal'
import { SubmitButton } from '@/components/ui/form'
import type { Field } from '@/lib/nodes/fields'
import type { TaskDetail } from '@/lib/server/services/tasks/views'
import type { JsonObject } from '@/lib/value'
import { ActionBar } from './action-bar'
import type { Edits } from './earlier-forms'
import { type Answering, isOvertaken } from './use-answer'

interface InputFormProps {
  task: TaskDetail
  fields: Field[]
  answer: Answering
  edits: Edits
  isChecking: boolean
}

export function InputForm({ task, fields, answer, edits, isChecking }: InputFormProps): ReactNode {
  const context = useMemo(() => ({ request: { requester: { ...task.requester } } }), [task.requester])

  async function submit(values: JsonObject): Promise<void> {
    const changes = edits.read()
    if (!changes) throw new Error('Something that you changed further up is not right yet.')
    await answer.mutateAsync({ values, edits: changes }, { onError: (error) => edits.place(error) })
  }

  return (
    <FormFiller
      fields={fields}
      values={task.values ?? undefined}
      context={context}
      draftKey={`task:${task.id}`}
      onSubmit={submit}
      refusal={(error) => !isOvertaken(error) && <Refusal error={error} />}
    >
      <ActionBar>
        <SubmitButton loading={answer.isPending || answer.isSuccess || isChecking}>
          {isChecking ? 'Checking…' : 'Submit'}
        </SubmitButton>
      </ActionBar>
    </FormFiller>
  )
}
