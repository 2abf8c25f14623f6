import { type Doubt, type Rename, renameInCode } from '../expression/rename'
import type { WorkflowNode } from './file'
import { writeAt } from './setting-path'
import { writtenFormulas } from './written-formulas'

export type { Rename }

/** A setting that may still read an old name. */
export interface Leftover {
  /** Null for the workflow's own settings. */
  node: string | null
  setting: string
  doubt: Doubt
}

/** Applies all renames at once to the node's expressions, texts and scripts. A node that reads none is given back. */
export function renameReads(node: WorkflowNode, renames: Rename[]): WorkflowNode {
  return rewriteReads(node, renames).node
}

export function rewriteReads(node: WorkflowNode, renames: Rename[]): { node: WorkflowNode; leftovers: Leftover[] } {
  const leftovers: Leftover[] = []
  let { config } = node
  for (const { language, source, path, setting } of writtenFormulas(node)) {
    const { source: rewritten, doubt } = renameInCode(language, source, renames)
    if (rewritten !== source) config = writeAt(config, path, rewritten)
    if (doubt) leftovers.push({ node: node.id, setting, doubt })
  }
  return { node: config === node.config ? node : { ...node, config }, leftovers }
}
