'use client'

import type { ReactNode } from 'react'
import { CodeBlock } from '@/components/ui/code-block'
import { JsonView } from '@/components/ui/json-view'
import { Loaded } from '@/components/ui/loaded'
import { useStepDetail } from '@/lib/queries/request'
import type { StepView } from '@/lib/server/services/requests/views'
import type { Json } from '@/lib/value'
import { type Entry, isOpen } from './entries'

/** What a step gave and logged. It is fetched only when it is shown. */
export function StepData({ request, entry }: { request: string; entry: Entry }): ReactNode {
  const logs = entry.notes.filter(({ kind }) => kind === 'logged').map(({ text }) => text)
  return (
    <>
      {!isOpen(entry.step) && <Output request={request} step={entry.step} />}
      {logs.length > 0 && (
        <Part title="Log">
          <CodeBlock>{logs.join('\n')}</CodeBlock>
        </Part>
      )}
    </>
  )
}

function Output({ request, step }: { request: string; step: StepView }): ReactNode {
  const detail = useStepDetail(request, step)
  return (
    <Loaded query={detail}>
      {({ output, writes }) => {
        if (writes.length > 0) {
          return (
            <Part title="Changes to variables">
              <JsonView value={writes as unknown as Json} />
            </Part>
          )
        }
        if (output === null) return <p className="text-xs text-muted-foreground">This step gave no output.</p>
        return (
          <Part title="Output">
            <JsonView value={output} />
          </Part>
        )
      }}
    </Loaded>
  )
}

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="grid grid-cols-1 gap-1">
      <h3 className="text-xs font-medium">{title}</h3>
      {children}
    </div>
  )
}
