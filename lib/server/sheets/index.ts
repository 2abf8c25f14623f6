// Reads spreadsheets on a thread that lives for one file, so that the server neither stalls nor stays larger.
import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import { Mutex } from 'async-mutex'
import { limits } from '../../limits'
import type { Sheet } from '../../sheet/sheet'

export type Reading = { sheets: Sheet[] } | { refusal: string }
export type SheetReader = (bytes: Uint8Array) => Promise<Reading>

const TOO_HEAVY = 'This file takes too much time or memory to read. Copy the cells that matter into a new one.'

export function createSheetReader(workerFile: string): SheetReader {
  const turns = new Mutex()
  return (bytes) => turns.runExclusive(() => readOnThread(workerFile, bytes))
}

async function readOnThread(workerFile: string, bytes: Uint8Array): Promise<Reading> {
  const resourceLimits = { maxOldGenerationSizeMb: limits.sheet.memoryMegabytes }
  const worker = new Worker(workerFile, { workerData: bytes, resourceLimits, env: {}, execArgv: [] })
  try {
    const [reading] = await once(worker, 'message', { signal: AbortSignal.timeout(limits.sheet.readMs) })
    return reading
  } catch (error) {
    const { code } = error as { code?: string }
    if (code === 'ABORT_ERR' || code === 'ERR_WORKER_OUT_OF_MEMORY') return { refusal: TOO_HEAVY }
    throw error
  } finally {
    await worker.terminate()
  }
}
