// The entry of a worker thread. The build bundles it to dist/sandbox-worker.js.
import { parentPort } from 'node:worker_threads'
import { createInterpreter, type Interpreter } from './interpreter'
import type { Job, Outcome } from './job'
import { runScript } from './run-script'

// QuickJS learns the time zone from this method. With UTC, a script gives the same dates on every server.
Date.prototype.getTimezoneOffset = () => 0

let spare: Interpreter | undefined

export default async function handleJob(job: Job): Promise<Outcome> {
  const interpreter = spare?.memoryBytes === job.memoryBytes ? spare : await createInterpreter(job.memoryBytes)
  const { outcome, isReusable } = runScript(interpreter, job, () => parentPort?.postMessage(job.id))
  spare = isReusable ? interpreter : undefined
  return outcome
}
