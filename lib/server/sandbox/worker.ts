// The entry of a worker thread. The build bundles it to dist/sandbox-worker.js.
import { parentPort, workerData } from 'node:worker_threads'
import { limits } from '../../limits'
import { Interpreter } from './interpreter'
import type { Answer, Batch, ThreadData } from './job'
import { Progress } from './progress'
import { compileQuickJs, instantiate } from './quickjs'

const SMALL_HEAP_BYTES = 8 * 1024 * 1024

// QuickJS learns the time zone from this method. With UTC, a script gives the same dates on every server.
Date.prototype.getTimezoneOffset = () => 0

const { port, progressBuffer, wasmModule = compileQuickJs() }: ThreadData = workerData
const progress = new Progress(progressBuffer)
let spare: Interpreter | undefined = await createInterpreter(limits.scriptMemoryBytes)

async function createInterpreter(memoryBytes: number): Promise<Interpreter> {
  return new Interpreter(await instantiate(wasmModule, memoryBytes), memoryBytes)
}

/** Batches never overlap: this awaits only with a job claimed, and none is sent until that job is answered. */
async function runBatch({ firstTicket, jobs }: Batch): Promise<void> {
  for (const [index, job] of jobs.entries()) {
    const ticket = firstTicket + index
    if (!progress.claim(ticket)) return
    if (spare?.memoryBytes !== job.memoryBytes) {
      spare = await createInterpreter(job.memoryBytes)
    }
    const startedAt = performance.now()
    const outcome = spare.run(job, () => progress.startClock(ticket))
    progress.stopClock()
    if (spare.usedHeapBytes() > SMALL_HEAP_BYTES) progress.markSwollen()
    // Not kept for the end of the batch: the next script may be slow, or get the thread ended.
    port.postMessage({ outcome, tookMs: performance.now() - startedAt } satisfies Answer)
    if (!spare.reset()) spare = undefined
  }
}

port.on('message', runBatch)
parentPort?.postMessage(wasmModule)
