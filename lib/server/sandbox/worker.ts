// The entry of a worker thread. The build bundles it to dist/sandbox-worker.js.
import { parentPort, workerData } from 'node:worker_threads'
import { limits } from '../../limits'
import { Interpreter } from './interpreter'
import type { Batch, ThreadData } from './job'
import { Progress } from './progress'
import { compileQuickJs, instantiate } from './quickjs'

// QuickJS learns the time zone from this method. With UTC, a script gives the same dates on every server.
Date.prototype.getTimezoneOffset = () => 0

const { port, progressBuffer, wasmModule = compileQuickJs() }: ThreadData = workerData
const progress = new Progress(progressBuffer)
let interpreter = await createInterpreter(limits.scriptMemoryBytes)

async function createInterpreter(memoryBytes: number): Promise<Interpreter> {
  return new Interpreter(await instantiate(wasmModule, memoryBytes), memoryBytes)
}

/** It waits only while it owes an outcome, and no other batch is sent until then. */
async function runBatch({ firstTicket, jobs }: Batch): Promise<void> {
  for (const [index, job] of jobs.entries()) {
    const ticket = firstTicket + index
    if (!progress.claim(ticket)) return
    if (!interpreter.isReusable || interpreter.memoryBytes !== job.memoryBytes) {
      interpreter = await createInterpreter(job.memoryBytes)
    }
    const outcome = interpreter.run(job, () => progress.startClock(ticket))
    progress.stopClock()
    // Not kept for the end of the batch: the next script may be slow, or get the thread ended.
    port.postMessage(outcome)
  }
}

port.on('message', runBatch)
parentPort?.postMessage(wasmModule)
