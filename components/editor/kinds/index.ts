import { type KindName, kindOf } from '@/lib/nodes/registry'
import { own } from '@/lib/value'
import type { WorkflowNode } from '@/lib/workflow/file'
import { action } from './action'
import { approval } from './approval'
import { branch } from './branch'
import { decision } from './decision'
import { end } from './end'
import { functionView } from './function'
import { mapper } from './mapper'
import { merge } from './merge'
import { stop } from './stop'
import { trigger } from './trigger'
import { update } from './update'
import { groupTitles, type KindView } from './view'

const views: Record<KindName, KindView> = {
  trigger,
  approval,
  action,
  function: functionView,
  decision,
  branch,
  merge,
  update,
  mapper,
  end,
  stop,
}

const SUMMARY_LENGTH = 80

export const kindGroups = groupTitles.map((title) => ({
  title,
  names: (Object.keys(views) as KindName[]).filter((name) => views[name].group === title),
}))

export function viewOf(kind: string): KindView | undefined {
  return own<KindView>(views, kind)
}

export function summarize({ kind, config }: WorkflowNode): string {
  return (
    viewOf(kind)?.summary(config).trim().slice(0, SUMMARY_LENGTH) || (kindOf(kind)?.title ?? `Unknown kind "${kind}"`)
  )
}
