// The entry of a worker thread, which reads one file. The build bundles it to dist/description-worker.js.
import { parentPort, workerData } from 'node:worker_threads'
import { DescriptionError, readDescription } from '../../openapi'
import { toOperationRow } from '../db/operation-rows'
import type { DescriptionFile, DescriptionReading } from './index'

function read({ bytes, baseUrl }: DescriptionFile): DescriptionReading {
  try {
    const { operations, ...rest } = readDescription(bytes, baseUrl)
    return { ...rest, rows: operations.map(toOperationRow) }
  } catch (error) {
    if (error instanceof DescriptionError) return { refusal: error.message }
    throw error
  }
}

parentPort?.postMessage(read(workerData))
