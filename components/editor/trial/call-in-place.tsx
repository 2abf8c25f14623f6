import { CircleX, Send } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { blankReplyOf } from '@/lib/nodes/call/describe'
import type { CallWork, Fault } from '@/lib/nodes/work'
import type { CallNeed, Need } from '@/lib/trial/needs'
import type { Rehearsal } from '@/lib/trial/rehearse'
import { CallText } from './call-text'
import { useTrial } from './context'
import { OutputDialog } from './output-dialog'

const MADE_UP_FAULTS: Record<CallWork['type'], Fault> = {
  http: { code: 'http_status', message: 'The service answered 500 (made up for this test)' },
  query: { code: 'query_failed', message: 'The database refused the statement (made up for this test)' },
}

export function CallInPlace({ need, call, run }: { need: Need & CallNeed; call: CallWork; run: Rehearsal }): ReactNode {
  const trial = useTrial()
  const earlier = run.recording.steps[need.step.key]?.result
  const isInLoop = need.step.key.includes('/')
  return (
    <>
      <CallText call={call} />
      {need.hasChanged && earlier && (
        <Callout
          tone="warning"
          action={
            <Button size="sm" onClick={() => trial.giveResult(run, need, earlier)}>
              Use it anyway
            </Button>
          }
        >
          The call has changed since its reply was recorded.
        </Callout>
      )}
      <div className="flex flex-wrap gap-2">
        <Button size="sm" variant="primary" onClick={() => trial.send(run, need, false)}>
          <Send />
          Send for real
        </Button>
        {isInLoop && (
          <Button size="sm" onClick={() => trial.send(run, need, true)}>
            Send for every iteration
          </Button>
        )}
        <OutputDialog
          trigger={<Button size="sm">Make up a reply…</Button>}
          title={`A reply for “${need.step.name}”`}
          description="It holds for this step of this test. To keep one for every test, pin it on the node."
          submitLabel="Use this reply"
          pin={{ output: blankReplyOf(need.step.kind, call.type === 'http' ? call : {}) }}
          onSave={({ output = null }) => trial.giveResult(run, need, { ok: true, value: output })}
        />
        <Button
          size="sm"
          variant="ghost"
          onClick={() => trial.giveResult(run, need, { ok: false, fault: MADE_UP_FAULTS[call.type] })}
        >
          <CircleX />
          Let it fail
        </Button>
      </div>
    </>
  )
}
