import type { ReactNode } from 'react'
import type { TaskView } from '@/lib/server/services/tasks/views'
import { AnswerForm } from './answer-form'
import { InputForm } from './input-form'

/** An answer that is being checked may be handed back, so its form has to stay, with what was typed. */
export function isUnanswered({ status }: TaskView): boolean {
  return status === 'open' || status === 'checking'
}

export function TaskForm(props: { task: TaskView; onAnswered?: () => void }): ReactNode {
  const { fields } = props.task
  return fields ? <InputForm {...props} fields={fields} /> : <AnswerForm {...props} />
}
