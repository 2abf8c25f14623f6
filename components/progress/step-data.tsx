'use client'

import type { ReactNode } from 'react'
import { FilesIn } from '@/components/forms/files-in'
import { CodeBlock } from '@/components/ui/code-block'
import { JsonView } from '@/components/ui/json-view'
import { Loaded } from '@/components/ui/loaded'
import { useStepDetail } from '@/lib/queries/request'
import type { StepDetail, StepView } from '@/lib/server/services/requests/views'
import type { Json } from '@/lib/value'
import { Attempts } from './attempts'
import { type Entry, isOpen } from './entries'

interface StepDataProps {
  request: string
  entry: Entry
  showsCodes: boolean
}

/** What a step sent, gave and logged. It is fetched only when it is shown. */
export function StepData({ request, entry, showsCodes }: StepDataProps): ReactNode {
  const logs = entry.notes.filter(({ kind }) => kind === 'logged').map(({ text }) => text)
  const { step } = entry
  if (step.kind === 'purge') return null
  const isCall = step.kind === 'action' || step.kind === 'query'
  return (
    <>
      {(isCall || !isOpen(step)) && <Stored request={request} step={step} showsCodes={showsCodes} />}
      {logs.length > 0 && (
        <Part title="Log">
          <CodeBlock>{logs.join('\n')}</CodeBlock>
        </Part>
      )}
    </>
  )
}

function Stored({ request, step, showsCodes }: { request: string; step: StepView; showsCodes: boolean }): ReactNode {
  return (
    <Loaded query={useStepDetail(request, step)}>
      {(detail) => (
        <>
          {detail.calls.length > 0 && (
            <Part title="Attempts">
              <Attempts attempts={detail.calls} showsCodes={showsCodes} />
            </Part>
          )}
          {!isOpen(step) && <Output detail={detail} />}
        </>
      )}
    </Loaded>
  )
}

function Output({ detail: { output, writes } }: { detail: StepDetail }): ReactNode {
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
      <FilesIn value={output} />
    </Part>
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
