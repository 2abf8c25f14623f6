import type { ReactNode } from 'react'
import { CodeBlock } from '@/components/ui/code-block'
import type { ErrorView } from '@/lib/server/services/requests/views'

export function StepError({ error }: { error: ErrorView }): ReactNode {
  return (
    <div className="grid grid-cols-1 gap-2">
      <p className="wrap-anywhere">
        {error.message} <code className="ml-1 text-xs text-muted-foreground">{error.code}</code>
      </p>
      {error.detail && <CodeBlock className="max-h-32 bg-surface">{error.detail}</CodeBlock>}
    </div>
  )
}
