import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import type { OperationSummary } from '@/lib/nodes/call/operation'
import { MethodTag } from './method-tag'

/** The parts of a row that lays out its children in a line. */
export function OperationLine({ id, summary, method, path, isDeprecated }: OperationSummary): ReactNode {
  return (
    <>
      <MethodTag method={method} className="w-12" />
      <span className="min-w-0 flex-1">
        <span className="block truncate">{summary || id}</span>
        <code className="block truncate text-xs text-muted-foreground">{path}</code>
      </span>
      {isDeprecated && <Badge tone="warning">Deprecated</Badge>}
    </>
  )
}
