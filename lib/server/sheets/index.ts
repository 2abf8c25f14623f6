import { limits } from '../../limits'
import type { Sheet } from '../../sheet/sheet'
import { createThreadReader } from '../thread'

export type Reading = { sheets: Sheet[] } | { refusal: string }
export type SheetReader = (bytes: Uint8Array) => Promise<Reading>

const TOO_HEAVY = 'This file takes too much time or memory to read. Copy the cells that matter into a new one.'

export function createSheetReader(workerFile: string): SheetReader {
  return createThreadReader<Uint8Array, Reading>(workerFile, limits.sheet, { refusal: TOO_HEAVY })
}
