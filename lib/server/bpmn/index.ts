import type { BpmnImport } from '../../bpmn'
import { limits } from '../../limits'
import { createThreadReader } from '../thread'

export interface BpmnFile {
  bytes: Uint8Array
  name: string | undefined
}

export type Reading = BpmnImport | { refusal: string }
export type BpmnReader = (file: BpmnFile) => Promise<Reading>

const TOO_HEAVY = 'This file takes too much time or memory to read. Export its processes one by one.'

export function createBpmnReader(workerFile: string): BpmnReader {
  return createThreadReader<BpmnFile, Reading>(workerFile, limits.bpmn, { refusal: TOO_HEAVY })
}
