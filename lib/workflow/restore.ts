import type { WorkflowFile } from './file'
import { findRenamedNodes } from './match-nodes'

/** A version as the draft. Pins are in no version, so the draft's stay on the nodes that are still there. */
export function restoredInto(draft: WorkflowFile, version: WorkflowFile): WorkflowFile {
  const renamed = findRenamedNodes(draft.nodes, version.nodes)
  const drafted = new Map(draft.nodes.map((node) => [renamed.get(node.id) ?? node.id, node]))
  const nodes = version.nodes.map((node) => {
    const twin = drafted.get(node.id)
    return twin?.pin && twin.kind === node.kind ? { ...node, pin: twin.pin } : node
  })
  return { ...version, nodes }
}
