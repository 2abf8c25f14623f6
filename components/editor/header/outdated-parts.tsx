// A version keeps the parts that it was published with. These show where those have fallen behind.
import { Package, Plug, Workflow } from 'lucide-react'
import { type ReactNode, useMemo } from 'react'
import { Badge } from '@/components/ui/badge'
import { Popover, PopoverContent, PopoverTrigger } from '@/components/ui/popover'
import { type LinkedPart, PartList } from '@/components/workflows/part-list'
import { Draft } from '@/lib/checks/draft'
import { operationKeysIn } from '@/lib/nodes/call/operation'
import { subworkflow } from '@/lib/nodes/kinds/subworkflow'
import { useDependencies } from '@/lib/queries/workflow-editor'
import type { Use } from '@/lib/server/services/workflows/views'
import { own } from '@/lib/value'
import { type Catalog, withTheirImports } from '@/lib/workflow/catalog'
import { useEditor, useFile } from '../state/context'

function useOutdatedParts(): Use[] {
  const { data } = useDependencies(useEditor(({ summary }) => summary.key))
  return data?.uses.filter(({ isOutdated }) => isOutdated) ?? []
}

function describe({ kind, name, usedVersion }: Use, { workflows }: Catalog): LinkedPart {
  if (kind === 'module') return { href: `/modules/${name}`, name, icon: Package, detail: 'Newer code' }
  if (kind === 'operation')
    return { href: `/connections/${name.split('/')[0]}`, name, icon: Plug, detail: 'Newer description' }
  const live = own(workflows, name)
  const detail = live ? `From version ${usedVersion} to ${live.version}` : 'Not published'
  return { href: `/workflows/${name}`, name: live?.name ?? name, icon: Workflow, detail }
}

export function OutdatedBadge(): ReactNode {
  const catalog = useEditor((state) => state.catalog)
  const parts = useOutdatedParts()
  if (parts.length === 0) return null
  return (
    <Popover>
      <PopoverTrigger className="flex shrink-0 rounded-md">
        <Badge tone="warning">Updates available</Badge>
      </PopoverTrigger>
      <PopoverContent aria-label="Updates available" align="start" className="w-96 p-0">
        <p className="border-b px-3 py-2 text-muted-foreground">
          These have changed since the live version was published. Publish again to take them up.
        </p>
        <PartList label="Changed parts" parts={parts.map((part) => describe(part, catalog))} />
      </PopoverContent>
    </Popover>
  )
}

/** Leaves out what the draft no longer uses. */
export function PartsToTakeUp(): ReactNode {
  const file = useFile()
  const catalog = useEditor((state) => state.catalog)
  const used = useMemo(() => {
    const draft = new Draft(file, catalog)
    return {
      workflow: new Set(draft.nodesOf(subworkflow).map(({ config }) => config.workflow)),
      operation: new Set(operationKeysIn(file.nodes)),
      module: withTheirImports(
        draft.formulas.flatMap(({ imports }) => imports),
        catalog.modules,
      ),
    }
  }, [file, catalog])
  const parts = useOutdatedParts().filter(({ kind, name }) => used[kind].has(name))
  return <PartBox title="Publishing takes up these changes" parts={parts.map((part) => describe(part, catalog))} />
}

export function OutdatedCallers({ callers }: { callers: Use[] }): ReactNode {
  const parts = callers.map(({ workflow, workflowName, usedVersion }) => ({
    href: `/workflows/${workflow}`,
    name: workflowName,
    icon: Workflow,
    detail: `Uses version ${usedVersion}`,
  }))
  return (
    <PartBox
      title="These workflows still call another version"
      help="Publish each again to bring it up to date."
      parts={parts}
    />
  )
}

function PartBox({ title, help, parts }: { title: string; help?: string; parts: LinkedPart[] }): ReactNode {
  if (parts.length === 0) return null
  return (
    <div className="rounded-lg border">
      <div className="border-b px-3 py-2">
        <h3 className="font-medium">{title}</h3>
        {help && <p className="text-xs text-muted-foreground">{help}</p>}
      </div>
      <PartList label={title} parts={parts} />
    </div>
  )
}
