'use client'

import type { UseMutationResult } from '@tanstack/react-query'
import { GitFork, StepForward } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { type ReactNode, useState } from 'react'
import { toast } from 'sonner'
import { ReasonField } from '@/components/requests/reason-field'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Field } from '@/components/ui/field'
import type { ReadControl } from '@/components/ui/form'
import { FormDialog } from '@/components/ui/form-dialog'
import type { FormErrors } from '@/components/ui/form-errors'
import { Loaded } from '@/components/ui/loaded'
import { Select } from '@/components/ui/select'
import { shownStatusOf, statusLook } from '@/components/ui/status-badge'
import { continueRequestAction, forkRequestAction } from '@/lib/actions/repair'
import type { ActionResult } from '@/lib/actions/result'
import { useContinuationPreview, useForkPreview } from '@/lib/queries/repair'
import { useChange } from '@/lib/queries/use-change'
import type { Blueprint, Progress, RequestSummary, StepView } from '@/lib/server/services/requests/views'
import { DATA_PARTS, sendCorrected } from './corrections'
import { DataFields } from './data-fields'
import { rerunOf } from './rerun'

function useNewRequest(
  make: (read: ReadControl) => Promise<ActionResult<RequestSummary>>,
): UseMutationResult<RequestSummary, Error, ReadControl> {
  const router = useRouter()
  return useChange(make, {
    onSuccess({ id, number }) {
      toast.success(`Request #${number} has started.`)
      router.push(`/requests/${id}`)
    },
  })
}

interface ForkDialogProps {
  progress: Progress
  blueprint: Blueprint
  /** The step to suggest. Without one, it is where the request went wrong, or else its last. */
  from?: StepView
}

export function ForkDialog(props: ForkDialogProps): ReactNode {
  const { request } = props.progress
  const fork = useNewRequest((read) =>
    sendCorrected(read, (body) => forkRequestAction(request.id, body), { step: read('step') }),
  )
  return (
    <FormDialog
      title={`Fork request #${request.number}`}
      description={`A new request goes on from one of its steps, on version ${request.version}. This one stays as it is.`}
      submitLabel="Start the fork"
      change={fork}
      hint="Redo it from a step that you choose, in a new request. Earlier results are kept."
      fields={DATA_PARTS}
      trigger={
        <Button size={props.from && 'sm'} className="w-fit">
          <GitFork />
          {props.from ? 'Fork from here…' : 'Fork from a step…'}
        </Button>
      }
    >
      {(errors) => <ForkFields {...props} errors={errors} />}
    </FormDialog>
  )
}

function ForkFields({ progress, blueprint, from, errors }: ForkDialogProps & { errors: FormErrors }): ReactNode {
  const steps = progress.steps.filter(({ parent }) => parent === null)
  const suggested =
    from ?? steps.findLast(({ status }) => status === 'failed' || status === 'cancelled') ?? steps.at(-1)
  const [step, setStep] = useState(suggested?.id ?? '')
  const preview = useForkPreview(progress.request.id, step)
  const started = steps.filter(({ status }) => status !== 'skipped').map(({ node }) => node)

  return (
    <>
      <Field label="Start from">
        <Select name="step" value={step} onChange={({ target }) => setStep(target.value)}>
          {steps.map((option, index) => (
            <option key={option.id} value={option.id}>
              {progress.stepsLeftOut + index + 1}. {option.name} (
              {statusLook[shownStatusOf(option)].label.toLowerCase()})
            </option>
          ))}
        </Select>
      </Field>
      <Loaded query={preview}>
        {(found) => {
          const again = rerunOf(blueprint, found, started)
          return (
            <>
              <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-4 gap-y-1.5 rounded-lg border px-3 py-2.5">
                <dt className="text-muted-foreground">Carried over</dt>
                <dd className="wrap-anywhere">{found.carried.join(', ') || 'Nothing'}</dd>
                <dt className="text-muted-foreground">Runs if reached</dt>
                <dd className="wrap-anywhere">{again.steps.join(', ')}</dd>
              </dl>
              {again.calls.length > 0 && <CallsWarning>That includes {again.calls.join(', ')}.</CallsWarning>}
              <DataFields key={step} data={found} errors={errors} />
            </>
          )
        }}
      </Loaded>
      <ReasonField />
    </>
  )
}

export function ContinueDialog({ request }: { request: RequestSummary }): ReactNode {
  const goOn = useNewRequest((read) => sendCorrected(read, (body) => continueRequestAction(request.id, body)))
  return (
    <FormDialog
      title={`Continue request #${request.number}`}
      description="A new request starts with the data that this one ended with. This one stays as it is."
      submitLabel="Start new request"
      change={goOn}
      hint="Run the whole workflow again, with the data that this request ended with."
      fields={DATA_PARTS}
      trigger={
        <Button>
          <StepForward />
          Continue as new request…
        </Button>
      }
    >
      {(errors) => <ContinueFields request={request.id} errors={errors} />}
    </FormDialog>
  )
}

function ContinueFields({ request, errors }: { request: string; errors: FormErrors }): ReactNode {
  return (
    <>
      <Loaded query={useContinuationPreview(request)}>
        {(found) => (
          <>
            <CallsWarning>
              The live version, {found.version}, runs in full from “{found.from.name}”. No step is carried over.
            </CallsWarning>
            <DataFields data={found} errors={errors} />
          </>
        )}
      </Loaded>
      <ReasonField />
    </>
  )
}

function CallsWarning({ children }: { children: ReactNode }): ReactNode {
  return (
    <Callout tone="warning" title="Calls are made again">
      {children} The other system sees each as a new call, even if this request made it already.
    </Callout>
  )
}
