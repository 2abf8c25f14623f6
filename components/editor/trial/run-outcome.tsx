import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { JsonView } from '@/components/ui/json-view'
import { lookOf } from '@/components/ui/status-badge'
import { limits } from '@/lib/limits'
import { nodeAround } from '@/lib/trial/course'
import type { Rehearsal } from '@/lib/trial/rehearse'
import { useCommands } from '../state/use-commands'
import { useTrial } from './context'
import { NeedCard } from './need-card'

const NEEDS_SHOWN = 8
const BLOCKED_SHOWN = 3

/** Where a test stands: what it waits for, or how it ended. */
export function RunOutcome({ run }: { run: Rehearsal }): ReactNode {
  const trial = useTrial()
  const { goTo } = useCommands()
  const { inputProblems, needs, closing, isTooLong, steps } = run

  if (inputProblems.length > 0) {
    const change = (
      <Button size="sm" onClick={() => trial.editInput()}>
        Change the input
      </Button>
    )
    return (
      <Callout tone="warning" title="The form does not take this input" action={change}>
        {inputProblems.map(({ message }) => message).join('. ')}.
      </Callout>
    )
  }
  const blocked = steps.filter(({ status }) => status === 'blocked').slice(0, BLOCKED_SHOWN)
  return (
    <>
      {isTooLong && (
        <Callout tone="warning">A test stops after {limits.trialSteps.toLocaleString('en')} steps.</Callout>
      )}
      {blocked.map((step) => (
        <Callout
          key={step.key}
          tone="blocked"
          title={`A request would be blocked at “${step.name}”`}
          action={
            <Button size="sm" onClick={() => goTo({ node: nodeAround(step, run) })}>
              Go to the node
            </Button>
          }
        >
          <p>{step.error?.message}</p>
          {step.error?.detail && (
            <p className="line-clamp-4 whitespace-pre-wrap font-mono text-xs">{step.error.detail}</p>
          )}
        </Callout>
      ))}
      {needs.slice(0, NEEDS_SHOWN).map((need) => (
        <NeedCard key={need.step.key} need={need} run={run} />
      ))}
      {closing && <Ending closing={closing} />}
    </>
  )
}

function Ending({
  closing: { status, override, error, output = null },
}: {
  closing: NonNullable<Rehearsal['closing']>
}): ReactNode {
  const tone = override ? 'warning' : status === 'completed' ? 'success' : 'danger'
  return (
    <>
      <Callout tone={tone} title={lookOf(status, override !== undefined).label}>
        {error?.message ?? (output === null ? 'The request has no output.' : 'The request has this output.')}
      </Callout>
      {output !== null && <JsonView value={output} />}
    </>
  )
}
