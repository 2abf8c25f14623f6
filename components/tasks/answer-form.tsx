'use client'

import { type ReactNode, useState } from 'react'
import { toast } from 'sonner'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Field } from '@/components/ui/field'
import { Textarea } from '@/components/ui/textarea'
import { answerTaskAction } from '@/lib/actions/tasks'
import { limits } from '@/lib/limits'
import type { Decision } from '@/lib/nodes/kind'
import { hasCode } from '@/lib/queries/client'
import { useChange } from '@/lib/queries/use-change'
import type { TaskView } from '@/lib/server/services/tasks/views'
import { decisionLook } from './decisions'
import { DueTime } from './due-time'

export function AnswerForm({ task, onAnswered }: { task: TaskView; onAnswered?: () => void }): ReactNode {
  const [comment, setComment] = useState('')
  const answer = useChange((decision: Decision) => answerTaskAction(task.id, { decision, comment }), {
    onSuccess: ({ decision }) => {
      if (decision) toast.success(`You ${decisionLook[decision].outcome} the request.`)
      onAnswered?.()
    },
    // The form goes with its task, so this has to outlast it.
    onError: (error) => hasCode(error, 'task_closed') && toast.warning(error.message),
  })
  const isBusy = answer.isPending || answer.isSuccess

  return (
    <div className="grid grid-cols-1 gap-3">
      <Field label="Comment">
        <Textarea
          rows={2}
          placeholder="Optional. Everybody who follows the request can read it."
          maxLength={limits.commentLength}
          value={comment}
          onChange={({ target }) => setComment(target.value)}
        />
      </Field>
      {answer.error && !hasCode(answer.error, 'task_closed') && <Callout tone="danger">{answer.error.message}</Callout>}
      <div className="flex flex-wrap items-center gap-2">
        {task.decisions.map((decision) => {
          const { command, icon: Icon } = decisionLook[decision]
          return (
            <Button
              key={decision}
              variant={decision === 'approve' ? 'primary' : 'secondary'}
              disabled={isBusy}
              loading={isBusy && answer.variables === decision}
              onClick={() => answer.mutate(decision)}
            >
              <Icon />
              {command}
            </Button>
          )
        })}
        <DueTime dueAt={task.dueAt} />
      </div>
    </div>
  )
}
