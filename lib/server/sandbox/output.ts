// Reads what the harness gave, out of the script's reach.
import { z } from 'zod'
import type { WorkFailure, WorkResult } from '../../nodes/work'
import { measure, parseJson } from '../../value'
import { outOfMemory, resultTooLarge, scriptError, unfitResult } from './failures'
import { type Job, SCRIPT_FILE } from './job'

const reportSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('no_execute') }),
  z.object({ type: z.literal('unfit'), kind: z.string(), path: z.array(z.union([z.string(), z.number()])) }),
  z.object({ type: z.literal('thrown'), text: z.string(), stack: z.string() }),
])

const SCRIPT_LINE = new RegExp(`${SCRIPT_FILE}:(\\d+)`)
const OUT_OF_MEMORY = /^InternalError: (out of memory|string too long)/
const STACK_OVERFLOW = /^(Internal|Syntax)Error: stack overflow/
const FRAMES_SHOWN = 10

export function readOutput(output: string, job: Job): WorkResult {
  try {
    if (output.startsWith('!')) return readReport(output.slice(1), job)
    const value = parseJson(output)
    return measure(value).size > job.maxValueBytes ? resultTooLarge(job.maxValueBytes) : { ok: true, value }
  } catch {
    // Only a script that has changed the built-ins gets here.
    return unfitResult('unknown', 'result')
  }
}

function readReport(json: string, job: Job): WorkFailure {
  const report = reportSchema.parse(JSON.parse(json))
  switch (report.type) {
    case 'no_execute':
      return scriptError('The script does not export a function named execute')
    case 'thrown':
      return thrown(report.text, report.stack, job)
    case 'unfit': {
      const place = `result${report.path.map(accessor).join('')}`
      return report.kind === 'size' ? resultTooLarge(job.maxValueBytes, place) : unfitResult(report.kind, place)
    }
  }
}

function thrown(text: string, stack: string, job: Job): WorkFailure {
  if (OUT_OF_MEMORY.test(text)) return outOfMemory(job.memoryBytes)

  const frames = stack.split('\n').filter((frame) => SCRIPT_LINE.test(frame) || isInModule(frame, job))
  const line = Number(SCRIPT_LINE.exec(frames.join('\n'))?.[1])
  const where = line <= job.javascript.split('\n').length ? ` on line ${line}` : ''
  const what = STACK_OVERFLOW.test(text) ? 'nested its calls too deeply' : 'failed'
  return scriptError(`The script ${what}${where}`, [text, ...frames.slice(0, FRAMES_SHOWN)].join('\n'))
}

function isInModule(frame: string, { modules }: Job): boolean {
  return Object.hasOwn(modules, /([\w-]+):\d+/.exec(frame)?.[1] ?? '')
}

function accessor(key: string | number): string {
  return typeof key === 'string' && /^[a-z_$][\w$]*$/i.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`
}
