// What crosses between the server and a worker thread. Values cross as JSON text.
import type { MessagePort } from 'node:worker_threads'
import { limits } from '../../limits'
import type { ScriptWork, WorkFailure, WorkOptions } from '../../nodes/work'
import { type Json, writeJson } from '../../value'

/** The script's name in stack traces. */
export const SCRIPT_FILE = 'script.js'

/** What a thread is started with. Once it is ready, it posts its `wasmModule` to its parent. */
export interface ThreadData {
  /** Takes a `Batch`, and gives an `Answer` for each job that was not withdrawn, in order. */
  port: MessagePort
  progressBuffer: SharedArrayBuffer
  wasmModule: WebAssembly.Module | undefined
}

export interface Batch {
  /** That of the first job. The others count up from it. */
  firstTicket: number
  jobs: Job[]
}

export interface Job {
  javascript: string
  modules: Record<string, string>
  argumentJson: string
  /** JSON of `BigIntPlace[]`. QuickJS's parser rounds these integers, so they are put right afterwards. */
  bigIntsJson: string
  timeoutMs: number
  maxValueBytes: number
  memoryBytes: number
}

/** `output` is what the harness gave: a result or a report, not yet checked. */
export type Outcome = ({ ok: true; output: string } | WorkFailure) & { logs?: string[] }

export interface Answer {
  outcome: Outcome
  tookMs: number
}

type Path = (string | number)[]
type BigIntPlace = [path: Path, digits: string]

/** On its way in or out, a value is held several times over, at up to three bytes a character. */
const MEMORY_PER_VALUE_BYTE = 8
/** Jobs with small arguments all ask for the same memory, and so can use the same interpreter in turn. */
const MEMORY_STEP = 16 * 1024 * 1024
/** All that this build of QuickJS can address. */
const MOST_MEMORY = 2 * 1024 ** 3

export function createJob(work: ScriptWork, options: WorkOptions): Job {
  const { javascript, modules = {}, argument } = work
  const { timeoutMs, maxValueBytes } = options
  const argumentJson = writeJson(argument)
  const bigInts: BigIntPlace[] = []
  findBigInts(argument, [], bigInts)

  const forScript = Math.max(limits.scriptMemoryBytes, MEMORY_PER_VALUE_BYTE * maxValueBytes)
  const forArgument = MEMORY_STEP * Math.floor((MEMORY_PER_VALUE_BYTE * argumentJson.length) / MEMORY_STEP)
  const memoryBytes = Math.min(forScript + forArgument, MOST_MEMORY)
  return {
    javascript,
    modules,
    argumentJson,
    bigIntsJson: JSON.stringify(bigInts),
    timeoutMs,
    maxValueBytes,
    memoryBytes,
  }
}

export function textLength({ javascript, argumentJson, modules }: Job): number {
  return Object.values(modules).reduce((sum, source) => sum + source.length, javascript.length + argumentJson.length)
}

function findBigInts(value: Json, path: Path, found: BigIntPlace[]): void {
  if (typeof value === 'bigint') found.push([[...path], value.toString()])
  if (typeof value !== 'object' || value === null) return
  for (const [key, item] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    path.push(key)
    findBigInts(item, path, found)
    path.pop()
  }
}
