'use client'

import type { ReactNode } from 'react'
import { toast } from 'sonner'
import { FieldControl } from '@/components/start/field-control'
import { Refusal } from '@/components/start/refusal'
import { useFilling } from '@/components/start/use-filling'
import { Form, SubmitButton } from '@/components/ui/form'
import { submitTaskAction } from '@/lib/actions/tasks'
import type { Field } from '@/lib/nodes/fields'
import { hasCode } from '@/lib/queries/client'
import { useChange } from '@/lib/queries/use-change'
import type { TaskView } from '@/lib/server/services/tasks/views'
import { type JsonObject, writeJson } from '@/lib/value'
import { DueTime } from './due-time'

interface InputFormProps {
  task: TaskView
  fields: Field[]
  onAnswered?: () => void
}

export function InputForm({ task, fields, onAnswered }: InputFormProps): ReactNode {
  const submit = useChange((values: JsonObject) => submitTaskAction(task.id, writeJson(values)), {
    onSuccess: () => {
      toast.success('You submitted the form.')
      onAnswered?.()
    },
    // The form goes with its task, so this has to outlast it.
    onError: (error) => hasCode(error, 'task_closed') && toast.warning(error.message),
  })
  const { formProps, errorOf, refusal } = useFilling(fields, submit)
  const isChecking = task.status === 'checking' && !submit.isError

  return (
    <Form {...formProps}>
      {fields.map((field) => (
        <FieldControl key={field.name} field={field} error={errorOf(field.name)} />
      ))}
      {refusal && !hasCode(refusal, 'task_closed') && <Refusal error={refusal} />}
      <div className="flex flex-wrap items-center gap-2">
        <SubmitButton loading={submit.isPending || submit.isSuccess || isChecking}>
          {isChecking ? 'Checking…' : 'Submit'}
        </SubmitButton>
        <DueTime dueAt={task.dueAt} />
      </div>
    </Form>
  )
}
