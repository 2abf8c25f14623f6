'use client'

import type { ReactNode } from 'react'
import { FormValues } from '@/components/forms/form-values'
import { Dialog } from '@/components/ui/dialog'
import { Loaded } from '@/components/ui/loaded'
import { Time } from '@/components/ui/time'
import { useTask } from '@/lib/queries/task'
import type { TaskView } from '@/lib/server/services/tasks/views'
import { decisionLook } from './decisions'
import { EarlierForms } from './earlier-forms'
import { describePassage } from './passage'

/** What a closed task showed when it closed, and what was filled in. */
export function TaskRecord({ id }: { id: string }): ReactNode {
  return (
    <Loaded query={useTask(id, 'closed')}>
      {(task) => (
        <div className="grid grid-cols-1 gap-5 empty:hidden">
          <EarlierForms task={task} />
          {task.decision === 'submit' && (
            <div className="grid grid-cols-1 gap-3">
              <p className="font-medium">Filled in</p>
              <FormValues fields={task.fields ?? []} values={task.values ?? {}} />
            </div>
          )}
        </div>
      )}
    </Loaded>
  )
}

export function RecordDialog({ task }: { task: TaskView }): ReactNode {
  const { id, assignee, decision, closedAt } = task
  if (!decision || !closedAt) return null
  return (
    <Dialog
      title={`${assignee.name} ${decisionLook[decision].outcome} ${describePassage(task)}`}
      description={
        <>
          With the values as they stood on <Time value={closedAt} format="absolute" />.
        </>
      }
      trigger={
        <button type="button" className="rounded-sm text-link underline underline-offset-2">
          on these values
        </button>
      }
    >
      <TaskRecord id={id} />
    </Dialog>
  )
}
