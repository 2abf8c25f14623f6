import { basename } from 'node:path'
import type { BpmnDraft, BpmnImport } from '../../bpmn'
import { counted } from '../../counted'
import { limits } from '../../limits'
import { readBytes } from '../disk'
import { describe, locate } from '../findings'
import { EXIT, type Outcome } from '../outcome'
import { Server } from '../server'

/** What is left to do is no failure: a model from another tool is seldom ready to publish. */
export async function importBpmn(path: string, { dryRun }: { dryRun: boolean }): Promise<Outcome> {
  const bytes = readBytes(path, limits.bpmn.bytes)
  const server = new Server()
  const query = new URLSearchParams({ fileName: basename(path), preview: String(dryRun) })
  const result = await server.send<BpmnImport>('POST', `/imports/bpmn?${query}`, bytes)

  const conclude = ({ file: { key, nodes } }: BpmnDraft): string => {
    const draft = `the draft of "${key}", with ${counted(nodes.length, 'node')}`
    return dryRun ? `Would be imported as ${draft}.` : `Imported as ${draft}: ${server.url}/workflows/${key}`
  }
  return {
    exit: EXIT.ok,
    json: result,
    lines: [
      ...result.warnings.map((warning) => `${path}: warning: ${warning}`),
      ...result.drafts.flatMap((draft) => [...describeLeftOver(path, draft), conclude(draft)]),
    ],
  }
}

function describeLeftOver(path: string, { file, elements, problems }: BpmnDraft): string[] {
  const unmatched = elements
    .filter(({ fate }) => fate === 'unmatched')
    .map(({ line, type, name }) => `${path}${line ? `:${line}` : ''}: no counterpart: ${type}${name && ` "${name}"`}`)
  return [...unmatched, ...problems.map((problem) => describe('to do', locate({ path: file.key }, problem)))]
}
