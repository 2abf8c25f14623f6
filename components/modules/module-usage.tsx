import { Workflow } from 'lucide-react'
import { type ReactNode, useMemo } from 'react'
import { Badge } from '@/components/ui/badge'
import { Card, CardContent, CardHeader } from '@/components/ui/card'
import { CodeBlock } from '@/components/ui/code-block'
import { CopyButton } from '@/components/ui/copy-button'
import { PartList } from '@/components/workflows/part-list'
import type { ModuleView } from '@/lib/server/services/modules'
import { importLine } from './import-line'

export function ModuleUsage({ saved: { name, code, usedBy } }: { saved: ModuleView }): ReactNode {
  const line = useMemo(() => importLine(name, code), [name, code])
  const users = usedBy.map(({ workflow, workflowName, isOutdated }) => ({
    href: `/workflows/${workflow}`,
    name: workflowName,
    icon: Workflow,
    detail: isOutdated ? <Badge tone="warning">On older code</Badge> : 'Up to date',
  }))
  return (
    <div className="grid grid-cols-1 content-start gap-4">
      <Card>
        <CardHeader
          title="Import it"
          description="At the top of a Function's code."
          actions={<CopyButton value={line} label="Copy the import line" />}
        />
        <CardContent>
          <CodeBlock>{line}</CodeBlock>
        </CardContent>
      </Card>
      <Card>
        <CardHeader
          title="Used by"
          description="A workflow keeps the code that it was published with, until it is published again."
        />
        {users.length > 0 ? (
          <div className="p-1">
            <PartList label="Used by" parts={users} />
          </div>
        ) : (
          <p className="px-4 py-3 text-muted-foreground">No published workflow imports it.</p>
        )}
      </Card>
    </div>
  )
}
