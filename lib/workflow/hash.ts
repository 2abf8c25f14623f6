import { sha256 } from '@noble/hashes/sha2'
import { bytesToHex } from '@noble/hashes/utils'
import { writeJson } from '../value'
import type { WorkflowFile } from './file'

/**
 * Names a workflow by its content. Positions, notes, pins and the order of nodes and keys do not count.
 * The order of edges does, because parallel paths start in that order.
 */
export function hashWorkflow(file: WorkflowFile): string {
  const nodes = file.nodes
    .map((node) => ({ ...node, position: undefined, pin: undefined, hidden: node.hidden || undefined }))
    .sort((left, right) => (left.id < right.id ? -1 : 1))
  return hashOf({ ...file, nodes, notes: undefined, $schema: undefined })
}

export function hashOf(content: unknown): string {
  return bytesToHex(sha256(writeJson(content, { sortKeys: true })))
}
