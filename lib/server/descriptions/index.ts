// Reads OpenAPI descriptions, one at a time and each on a thread of its own.
import { limits } from '../../limits'
import type { Description } from '../../openapi'
import type { OperationRow } from '../db/operation-rows'
import { createThreadReader } from '../thread'

export interface DescriptionFile {
  bytes: Uint8Array
  baseUrl?: string
}

export type ReadDescription = Omit<Description, 'operations'> & { rows: OperationRow[] }
export type DescriptionReading = ReadDescription | { refusal: string }
export type DescriptionReader = (file: DescriptionFile) => Promise<DescriptionReading>

const TOO_HEAVY = 'This file takes too much time or memory to read. Save it as JSON, or cut it down to what you need.'

export function createDescriptionReader(workerFile: string): DescriptionReader {
  return createThreadReader<DescriptionFile, DescriptionReading>(workerFile, limits.description, { refusal: TOO_HEAVY })
}
