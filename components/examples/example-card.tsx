'use client'

import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Card } from '@/components/ui/card'
import { useCreateWorkflow } from '@/components/workflows/use-create-workflow'
import type { ExampleView } from '@/lib/server/services/workflows/examples'
import { GraphPicture } from './graph-picture'

export function ExampleCard({ example }: { example: ExampleView }): ReactNode {
  const { key, name, summary, shows, outline } = example
  const { change, isBusy } = useCreateWorkflow<void>(() => ({ name, example: key }))
  return (
    <Card className="flex h-full flex-col overflow-hidden">
      <div className="h-64 select-none border-b bg-canvas">
        <GraphPicture outline={outline} />
      </div>
      <div className="flex flex-1 flex-col gap-3 p-4">
        <div className="grid gap-0.5">
          <h2 className="text-base font-medium">{name}</h2>
          <p className="text-muted-foreground">{summary}</p>
        </div>
        <div className="flex flex-1 flex-wrap content-start gap-1">
          {shows.map((feature) => (
            <Badge key={feature}>{feature}</Badge>
          ))}
        </div>
        {change.error && <Callout tone="danger">{change.error.message}</Callout>}
        <Button loading={isBusy} aria-label={`Use this example: ${name}`} onClick={() => change.mutate()}>
          Use this example
        </Button>
      </div>
    </Card>
  )
}
