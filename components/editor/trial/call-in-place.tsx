import { CircleX, Send } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { CodeBlock } from '@/components/ui/code-block'
import type { HttpWork } from '@/lib/nodes/work'
import type { CallNeed, Need } from '@/lib/trial/needs'
import type { RecordedResult } from '@/lib/trial/recording'
import type { Rehearsal } from '@/lib/trial/rehearse'
import { writeJson } from '@/lib/value'
import { useTrial } from './context'
import { BLANK_REPLY, OutputDialog } from './output-dialog'

const MADE_UP_FAILURE: RecordedResult = {
  ok: false,
  fault: { code: 'http_status', message: 'The service answered 500 (made up for this test)' },
}
const BODY_SHOWN = 20_000

export function CallInPlace({ need, call, run }: { need: Need & CallNeed; call: HttpWork; run: Rehearsal }): ReactNode {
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
          pin={{ output: BLANK_REPLY }}
          onSave={({ output = null }) => trial.giveResult(run, need, { ok: true, value: output })}
        />
        <Button size="sm" variant="ghost" onClick={() => trial.giveResult(run, need, MADE_UP_FAILURE)}>
          <CircleX />
          Let it fail
        </Button>
      </div>
    </>
  )
}

export function CallText({ call: { method, url, headers, body } }: { call: HttpWork }): ReactNode {
  const head = [`${method} ${url}`, ...Object.entries(headers).map(([name, value]) => `${name}: ${value}`)].join('\n')
  const text = typeof body === 'string' || body === undefined ? body : writeJson(body, { pretty: true })
  const shown = text && text.length > BODY_SHOWN ? `${text.slice(0, BODY_SHOWN)}…` : text
  return <CodeBlock className="max-h-32">{shown === undefined ? head : `${head}\n\n${shown}`}</CodeBlock>
}
