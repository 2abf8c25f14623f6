// The entry of a worker thread, which reads one file. The build bundles it to dist/bpmn-worker.js.
import { parentPort, workerData } from 'node:worker_threads'
import { BpmnError, importBpmn } from '../../bpmn'
import type { BpmnFile, Reading } from './index'

async function read({ bytes, name }: BpmnFile): Promise<Reading> {
  try {
    return await importBpmn(bytes, name)
  } catch (error) {
    if (error instanceof BpmnError) return { refusal: error.message }
    throw error
  }
}

parentPort?.postMessage(await read(workerData))
