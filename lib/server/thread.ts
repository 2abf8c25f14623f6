// Reads a file on a thread that lives for that one file, so that the server neither stalls nor stays larger.
import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import { Mutex } from 'async-mutex'

interface Budget {
  memoryMegabytes: number
  readMs: number
}

/** One file at a time. `tooHeavy` is the answer for a file that overruns the budget. */
export function createThreadReader<Input, Reading>(
  workerFile: string,
  { memoryMegabytes, readMs }: Budget,
  tooHeavy: Reading,
): (input: Input) => Promise<Reading> {
  async function read(workerData: Input): Promise<Reading> {
    const resourceLimits = { maxOldGenerationSizeMb: memoryMegabytes }
    const worker = new Worker(workerFile, { workerData, resourceLimits, env: {}, execArgv: [] })
    try {
      const [reading] = await once(worker, 'message', { signal: AbortSignal.timeout(readMs) })
      return reading
    } catch (error) {
      const { code } = error as { code?: string }
      if (code === 'ABORT_ERR' || code === 'ERR_WORKER_OUT_OF_MEMORY') return tooHeavy
      throw error
    } finally {
      await worker.terminate()
    }
  }

  const turns = new Mutex()
  return (input) => turns.runExclusive(() => read(input))
}
