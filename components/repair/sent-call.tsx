'use client'

import type { ReactNode } from 'react'
import { CodeBlock } from '@/components/ui/code-block'
import { CopyButton } from '@/components/ui/copy-button'
import { Loaded } from '@/components/ui/loaded'
import { describeParameters } from '@/lib/nodes/call/describe'
import { useStepDetail } from '@/lib/queries/request'
import type { SentQuery, SentRequest, StepView } from '@/lib/server/services/requests/views'
import { writeJson } from '@/lib/value'

/** What an admin needs to look a call up in the other system. */
export function SentCall({ request, step }: { request: string; step: StepView }): ReactNode {
  return (
    <Loaded query={useStepDetail(request, step)}>
      {({ sent }) =>
        sent && (
          <section aria-label={`What “${step.name}” sent`} className="rounded-lg border bg-surface p-3">
            <dl className="grid grid-cols-1 gap-2.5">
              {sent.connection && <Fact name="Connection">{sent.connection}</Fact>}
              {'sql' in sent ? <QueryFacts sent={sent} /> : <RequestFacts sent={sent} />}
            </dl>
          </section>
        )
      }
    </Loaded>
  )
}

function RequestFacts({ sent }: { sent: SentRequest }): ReactNode {
  return (
    <>
      <Fact name="Call">
        <code className="wrap-anywhere min-w-0">
          {sent.method} {sent.url}
        </code>
      </Fact>
      <Fact name="Idempotency key">
        <code className="min-w-0">{sent.idempotencyKey}</code>
        <CopyButton value={sent.idempotencyKey} label="Copy the idempotency key" />
      </Fact>
      {sent.headers.length > 0 && <Fact name="Headers">{sent.headers.join(', ')}</Fact>}
      {sent.body !== null && (
        <Fact name="Body">
          <CodeBlock className="mt-1 max-h-40 flex-1">
            {typeof sent.body === 'string' ? sent.body : writeJson(sent.body, { pretty: true })}
          </CodeBlock>
        </Fact>
      )}
    </>
  )
}

function QueryFacts({ sent: { sql, parameters } }: { sent: SentQuery }): ReactNode {
  return (
    <>
      <Fact name="Statement">
        <CodeBlock className="mt-1 max-h-40 flex-1">{sql}</CodeBlock>
      </Fact>
      {parameters.length > 0 && (
        <Fact name="Parameters">
          <CodeBlock className="mt-1 max-h-40 flex-1">{describeParameters(parameters).join('\n')}</CodeBlock>
        </Fact>
      )}
    </>
  )
}

function Fact({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <div className="text-xs">
      <dt className="text-muted-foreground">{name}</dt>
      <dd className="flex items-center gap-1">{children}</dd>
    </div>
  )
}
