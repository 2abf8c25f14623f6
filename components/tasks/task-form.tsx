'use client'

import type { UseQueryResult } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Loaded } from '@/components/ui/loaded'
import { useTask } from '@/lib/queries/task'
import type { TaskDetail, TaskView } from '@/lib/server/services/tasks/views'
import { AnswerForm } from './answer-form'
import { EarlierForms, useEdits } from './earlier-forms'
import { InputForm } from './input-form'
import { useAnswer } from './use-answer'

interface TaskFormProps {
  /** As it is now. Its values are read apart from it, and held still. */
  task: TaskView
  onAnswered?: () => void
  /** Between the earlier forms and the answer. */
  children?: ReactNode
}

/** An open task of the viewer's: what it shows, and the means to answer it. */
export function TaskForm(props: TaskFormProps): ReactNode {
  const query = useTask(props.task.id)
  return <Loaded query={query}>{(shown) => <Shown {...props} shown={shown} query={query} />}</Loaded>
}

interface ShownProps extends TaskFormProps {
  shown: TaskDetail
  query: UseQueryResult<TaskDetail>
}

function Shown({ task, shown, query, onAnswered, children }: ShownProps): ReactNode {
  const [firstRevision] = useState(shown.revision)
  const edits = useEdits()
  const readAgain = (): void => void query.refetch()
  const answer = useAnswer(shown, {
    onOvertaken: readAgain,
    onAnswered() {
      edits.forget()
      readAgain()
      onAnswered?.()
    },
  })
  const isAnswering = answer.isPending || answer.isSuccess
  const isStale = task.revision > shown.revision && !isAnswering
  const { sentBack, fields } = shown

  return (
    <>
      {isStale && (
        <Callout
          tone="warning"
          title="The request has been changed since you opened it"
          action={
            <Button size="sm" loading={query.isFetching} onClick={readAgain}>
              Show the new values
            </Button>
          }
        />
      )}
      {!isStale && !isAnswering && shown.revision > firstRevision && (
        // Drawn anew for each change, so that it comes into view each time.
        <div key={shown.revision} ref={bringIntoView} className="scroll-mt-16">
          <Callout tone="warning" title="The request was changed while you had it open">
            These are the new values. Look them over before you answer.
          </Callout>
        </div>
      )}
      <EarlierForms task={shown} edits={edits} />
      {!sentBack && children}
      {sentBack && (
        <Callout tone="warning" title={`${sentBack.by.name} sent this back`}>
          <p className="whitespace-pre-wrap">{sentBack.comment}</p>
        </Callout>
      )}
      {fields ? (
        <InputForm
          {...{ fields, answer, edits }}
          task={shown}
          isChecking={task.status === 'checking' && !answer.isError}
        />
      ) : (
        <AnswerForm {...{ answer, edits }} decisions={shown.decisions} isLoading={query.isFetching} />
      )}
    </>
  )
}

function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' })
}
