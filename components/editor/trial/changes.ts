import type { WorkflowFile } from '@/lib/workflow/file'

/** Whether an edit at most moved things. It relies on edits sharing all that they do not touch. */
export function behavesAlike(before: WorkflowFile, after: WorkflowFile): boolean {
  if (before.edges !== after.edges || before.vars !== after.vars || before.settings !== after.settings) return false
  const traits = ['id', 'kind', 'name', 'parent', 'config', 'pin'] as const
  return (
    before.nodes.length === after.nodes.length &&
    before.nodes.every((node, index) => traits.every((trait) => node[trait] === after.nodes[index]?.[trait]))
  )
}
