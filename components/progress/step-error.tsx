import type { ReactNode } from 'react'
import { CodeBlock } from '@/components/ui/code-block'
import type { ErrorView, Progress } from '@/lib/server/services/requests/views'

/** An error's code helps only those who can repair the request, or its workflow. */
export function actsOnErrors(can: Progress['can']): boolean {
  return can.repair || can.fork || can.edit
}

export function StepError({ error, can }: { error: ErrorView; can: Progress['can'] }): ReactNode {
  return (
    <div className="grid grid-cols-1 gap-2">
      <p className="wrap-anywhere">
        {error.message} {actsOnErrors(can) && <code className="ml-1 text-xs text-muted-foreground">{error.code}</code>}
      </p>
      {error.detail && <CodeBlock className="max-h-32 bg-surface">{error.detail}</CodeBlock>}
    </div>
  )
}
