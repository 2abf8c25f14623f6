'use client'

import { ArrowRightLeft } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { toast } from 'sonner'
import { ReasonField } from '@/components/requests/reason-field'
import { Button } from '@/components/ui/button'
import { Field } from '@/components/ui/field'
import type { ReadControl } from '@/components/ui/form'
import { FormDialog } from '@/components/ui/form-dialog'
import { PersonPicker } from '@/components/ui/person-picker'
import { reassignTaskAction } from '@/lib/actions/tasks'
import { useChange } from '@/lib/queries/use-change'
import type { TaskView } from '@/lib/server/services/tasks/views'

interface ReassignDialogProps {
  task: TaskView
  onReassigned?: () => void
  /** A button to open it, in place of the usual one. */
  children?: ReactNode
}

export function ReassignDialog({ task, onReassigned, children }: ReassignDialogProps): ReactNode {
  const [to, setTo] = useState('')
  const reassign = useChange((read: ReadControl) => reassignTaskAction(task.id, to, read('reason')), {
    onSuccess() {
      toast.success('The task has been reassigned.')
      onReassigned?.()
    },
  })
  return (
    <FormDialog
      title={`Reassign “${task.title}”`}
      description={`Somebody else answers for ${(task.onBehalfOf ?? task.assignee).name}, and sees what this task shows.`}
      submitLabel="Reassign task"
      change={reassign}
      fields={['to']}
      trigger={
        children ?? (
          <Button variant="ghost" size="sm">
            <ArrowRightLeft />
            Reassign…
          </Button>
        )
      }
    >
      {(errors) => (
        <>
          <Field
            label="To"
            required
            error={errors.of('to') && (to ? errors.of('to') : 'Choose somebody from the list')}
          >
            <PersonPicker value={to} onChange={setTo} exclude={[task.assignee.email]} />
          </Field>
          <ReasonField />
        </>
      )}
    </FormDialog>
  )
}

/** For the tasks of people who have left. */
export function OrphanButtons({ tasks }: { tasks: TaskView[] }): ReactNode {
  return tasks.map((task) => (
    <ReassignDialog key={task.id} task={task}>
      <Button variant="primary" size="sm" className="max-w-full">
        <ArrowRightLeft />
        <span className="truncate">Reassign the task of {task.assignee.name}…</span>
      </Button>
    </ReassignDialog>
  ))
}
