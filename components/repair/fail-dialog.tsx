'use client'

import { CircleX } from 'lucide-react'
import type { ReactNode } from 'react'
import { ReasonField } from '@/components/requests/reason-field'
import { Button } from '@/components/ui/button'
import type { ReadControl } from '@/components/ui/form'
import { FormDialog } from '@/components/ui/form-dialog'
import { failStepAction } from '@/lib/actions/repair'
import { useChange } from '@/lib/queries/use-change'
import type { StepView } from '@/lib/server/services/requests/views'

export function FailDialog({ request, step }: { request: string; step: StepView }): ReactNode {
  const fail = useChange((read: ReadControl) => failStepAction(request, step.id, read('reason')))
  return (
    <FormDialog
      title={`Fail “${step.name}”?`}
      description="The step ends with its error. If the workflow has a path for that failure, the request takes it. Otherwise the workflow fails."
      submitLabel="Fail step"
      cancelLabel="Keep it blocked"
      variant="danger"
      change={fail}
      trigger={
        <Button variant="ghost" size="sm">
          <CircleX />
          Fail step…
        </Button>
      }
    >
      {() => <ReasonField />}
    </FormDialog>
  )
}
