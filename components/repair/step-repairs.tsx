import { Ban } from 'lucide-react'
import type { ReactNode } from 'react'
import { CloseDialog } from '@/components/requests/close-dialog'
import { Button } from '@/components/ui/button'
import type { LocatedBlock, RequestSummary } from '@/lib/server/services/requests/views'
import { FailDialog } from './fail-dialog'
import { mayHaveHappened } from './outcome'
import { RetryButton } from './retry-button'
import { RetryDialog } from './retry-dialog'
import { SentCall } from './sent-call'
import { SkipDialog } from './skip-dialog'

interface StepRepairsProps {
  request: RequestSummary
  located: LocatedBlock
  seesData: boolean
}

/** Everything that an operator can do about a blocked step. */
export function StepRepairs({ request, located, seesData }: StepRepairsProps): ReactNode {
  const target = { request: request.id, step: located.step }
  const skip = <SkipDialog {...target} ports={located.exits} seesData={seesData} />
  return (
    <div className="mt-3 grid grid-cols-1 gap-3">
      {mayHaveHappened(located.step.error) ? (
        <>
          {seesData && <SentCall {...target} />}
          <div>
            <p className="text-base font-medium">Did it happen?</p>
            <p>Look the call up in the other system. It is not sent again unless you say so.</p>
          </div>
          <div className="flex flex-wrap gap-2">
            {skip}
            <RetryDialog {...target} seesData={seesData} />
          </div>
        </>
      ) : (
        <div className="flex flex-wrap gap-2">
          <RetryButton {...target} variant="primary" />
          {seesData && <RetryDialog {...target} seesData />}
          {skip}
        </div>
      )}
      <div className="-my-1 flex flex-wrap items-center gap-1">
        <span className="mr-1 text-xs">Or give up:</span>
        <FailDialog {...target} />
        <CloseDialog request={request} how="cancel">
          <Button variant="ghost" size="sm">
            <Ban />
            Cancel request…
          </Button>
        </CloseDialog>
      </div>
    </div>
  )
}
