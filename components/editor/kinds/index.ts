import { PLACEHOLDER } from '@/lib/nodes/placeholder'
import { type KindName, kindOf } from '@/lib/nodes/registry'
import { own } from '@/lib/value'
import { type Catalog, emptyCatalog } from '@/lib/workflow/catalog'
import type { WorkflowNode } from '@/lib/workflow/file'
import { groupTitles, type KindView } from './view'
import { views } from './views.generated'

const SUMMARY_LENGTH = 80

export const kindGroups = groupTitles.map((title) => ({
  title,
  names: (Object.keys(views) as KindName[]).filter((name) => views[name].group === title),
}))

export function viewOf(kind: string): KindView | undefined {
  return own<KindView>(views, kind)
}

export function summarize({ kind, config }: WorkflowNode, catalog: Catalog = emptyCatalog): string {
  return (
    viewOf(kind)?.summary(config, catalog).trim().slice(0, SUMMARY_LENGTH) ||
    (kindOf(kind)?.title ?? (kind === PLACEHOLDER ? 'Placeholder: replace it' : `Unknown kind "${kind}"`))
  )
}
