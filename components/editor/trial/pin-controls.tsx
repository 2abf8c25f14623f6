import { Pencil, Pin as PinIcon, PinOff } from 'lucide-react'
import type { ReactNode } from 'react'
import { toast } from 'sonner'
import { Button } from '@/components/ui/button'
import { blankReplyOf } from '@/lib/nodes/call/describe'
import { FAILURE_PORT } from '@/lib/nodes/ports'
import { kindOf, portsOf } from '@/lib/nodes/registry'
import type { TracedStep } from '@/lib/trial/trace'
import type { Json } from '@/lib/value'
import { nameOf, type Pin, type WorkflowNode } from '@/lib/workflow/file'
import { useTrial, useTrialState } from './context'
import { OutputDialog, refusePin } from './output-dialog'

interface PinControlsProps {
  index: number
  node: WorkflowNode
  pin: Pin | undefined
  /** What the node gave in the test. */
  step: TracedStep | undefined
}

export function PinControls({ index, node, pin, step }: PinControlsProps): ReactNode {
  const trial = useTrial()
  const isLoaded = useTrialState(({ source }) => source !== null)
  const isTrigger = node.kind === 'trigger'
  // A loaded test has its own input, and a pin would only bring that data into the draft.
  if (isLoaded && isTrigger) return null

  const ports = portsOf(node).filter(
    (port) => port !== FAILURE_PORT && !(port === 'body' && kindOf(node.kind)?.container),
  )
  const given =
    step?.status === 'completed'
      ? { output: step.output, port: ports.length > 1 ? step.ports[0] : undefined }
      : undefined

  function pinResult(result: Pin): void {
    const refusal = refusePin(result)
    if (refusal) toast.error(refusal)
    else trial.pin(index, result)
  }

  const editor = (
    <OutputDialog
      trigger={
        <Button size="sm" variant="ghost">
          {pin || given ? <Pencil /> : <PinIcon />}
          {pin || given ? 'Edit…' : 'Pin a sample…'}
        </Button>
      }
      title={`Pin a result on “${nameOf(node)}”`}
      description={
        isTrigger
          ? 'Tests start with these values filled in.'
          : `${isLoaded ? 'This test takes' : 'Tests take'} it in place of running the node. Real requests never do.`
      }
      submitLabel="Pin"
      pin={pin ?? { ...given, output: given?.output ?? blankOutputOf(node) }}
      ports={ports}
      onSave={(edited) => trial.pin(index, edited)}
    />
  )
  return (
    <>
      {pin && (
        <Button size="sm" variant="ghost" onClick={() => trial.pin(index, undefined)}>
          <PinOff />
          Unpin
        </Button>
      )}
      {!pin && given && (
        <Button size="sm" variant="ghost" onClick={() => pinResult(given)}>
          <PinIcon />
          Pin
        </Button>
      )}
      {editor}
    </>
  )
}

function blankOutputOf({ kind, config }: WorkflowNode): Json | undefined {
  if (kind === 'action' || kind === 'query') return blankReplyOf(kind, config)
  return kindOf(kind)?.output || kind === 'end' ? {} : undefined
}
