import { useMemo } from 'react'
import type { WorkflowFile, WorkflowNode } from '@/lib/workflow/file'
import { useEditor } from '../state/context'
import type { EditorState } from '../state/session'

/**
 * The draft's nodes, edges and variables, as they were before the node at `typedIn` was last typed in. Whatever is
 * worked out from the whole workflow hangs on this, so that a keystroke does not work it out again.
 */
export function useSettledFile(typedIn: number | 'any'): WorkflowFile {
  const select = useMemo(() => {
    let seen: WorkflowFile | undefined
    let settled: WorkflowFile | undefined
    return ({ history: { present } }: EditorState): WorkflowFile => {
      if (!settled || (present.file !== seen && !isAlike(settled, present.file, typedIn))) settled = present.file
      seen = present.file
      return settled
    }
  }, [typedIn])
  return useEditor(select)
}

function isAlike(before: WorkflowFile, after: WorkflowFile, typedIn: number | 'any'): boolean {
  if (before.edges !== after.edges || before.nodes.length !== after.nodes.length) return false
  if (typedIn !== 'any' && before.vars !== after.vars) return false
  return before.nodes.every((node, index) => {
    const other = after.nodes[index] as WorkflowNode
    if (node === other) return true
    if (node.id !== other.id || node.kind !== other.kind || node.parent !== other.parent) return false
    return typedIn === 'any' || index === typedIn || (node.config === other.config && node.name === other.name)
  })
}
