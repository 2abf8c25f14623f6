import type { ReactNode } from 'react'
import { Callout } from '@/components/ui/callout'
import { CodeBlock } from '@/components/ui/code-block'
import type { useConnectionTest } from '@/lib/queries/connections'

export function TestResult({ test: { data, error } }: { test: ReturnType<typeof useConnectionTest> }): ReactNode {
  if (error) {
    return (
      <Callout tone="danger" title="The test could not be run">
        {error.message}
      </Callout>
    )
  }
  if (!data) return null
  return (
    <Callout tone={data.ok ? 'success' : 'danger'} title={data.ok ? `It works (${data.tookMs} ms)` : 'The test failed'}>
      {data.message}
      {data.detail && <CodeBlock className="mt-2 max-h-32 bg-surface">{data.detail}</CodeBlock>}
    </Callout>
  )
}
