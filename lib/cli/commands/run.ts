import { limits } from '../../limits'
import type { RequestView } from '../../server/services/requests/views'
import { formatBytes, type Json } from '../../value'
import { readJson } from '../../workflow/file-text'
import { noSuchWorkflow, requireKey } from '../arguments'
import { readBytes } from '../disk'
import { fromFault, unreadable } from '../findings'
import { CliError, EXIT, type ExitCode, type Outcome, usageError } from '../outcome'
import { Server } from '../server'
import { jsonLines } from '../terminal'

export interface RunOptions {
  input?: string
  inputFile?: string
  wait: boolean
  timeout?: number
  idempotencyKey?: string
}

export async function run(key: string, options: RunOptions): Promise<Outcome> {
  const { idempotencyKey, timeout, wait } = options
  const path = `/workflows/${requireKey(key)}/requests`
  if (!/^[ -~]*$/.test(idempotencyKey ?? '')) throw usageError('--idempotency-key may hold only ASCII characters.')
  const input = await readInput(options)
  const server = new Server()
  const headers: Record<string, string> = idempotencyKey ? { 'idempotency-key': idempotencyKey } : {}
  const started = await server.send<RequestView>('POST', path, input, headers).catch((error) => {
    throw error instanceof CliError && error.code === 'not_found' ? noSuchWorkflow(server, key) : error
  })

  const seconds = timeout ?? (wait ? limits.cli.waitSeconds : 0)
  const request = await settle(server, started, Date.now() + seconds * 1000)
  const [exit, verdict] = judge(request, seconds)
  const output = request.output === null ? [] : jsonLines(request.output)
  return {
    exit,
    json: request,
    lines: [`Request #${request.number} ${verdict}`, `${server.url}/requests/${request.id}`, ...output],
  }
}

async function readInput({ input, inputFile }: RunOptions): Promise<Json> {
  if (input === undefined && inputFile === undefined) return {}
  const [source, bytes] =
    inputFile === undefined
      ? ['--input', Buffer.from(input ?? '')]
      : inputFile === '-'
        ? ['standard input', await readStandardInput()]
        : [inputFile, readBytes(inputFile, limits.valueBytes.max)]
  const reading = readJson(bytes)
  if (!reading.ok) throw unreadable(reading.faults.map((fault) => fromFault(source, fault)))
  return reading.content
}

async function readStandardInput(): Promise<Uint8Array> {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of process.stdin) {
    size += chunk.length
    if (size > limits.valueBytes.max)
      throw usageError(`The input is larger than ${formatBytes(limits.valueBytes.max)}.`)
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

/** In short waits, since a proxy may cut a long one. */
async function settle(server: Server, started: RequestView, deadline: number): Promise<RequestView> {
  let request = started
  try {
    while (request.status === 'running' && Date.now() < deadline) {
      const seconds = Math.min(limits.cli.pollSeconds, Math.max(0, deadline - Date.now()) / 1000)
      request = await server.get(`/requests/${request.id}?wait=${seconds}`)
    }
    return request
  } catch (error) {
    if (!(error instanceof CliError)) throw error
    const message = `Request #${started.number} was started, but its outcome is not known. ${error.message}`
    throw new CliError(error.exit, error.code, message, { request: started.id })
  }
}

function judge({ status, override, error }: RequestView, waitedSeconds: number): [ExitCode, string] {
  const cause = error ? ` at "${error.node}": ${error.message}` : '.'
  if (status === 'blocked') return [EXIT.open, `is blocked${cause}`]
  if (override) return [EXIT.failed, `was stopped by loop protection at "${override.node}".`]
  if (status === 'completed') return [EXIT.ok, 'completed.']
  if (status !== 'running') return [EXIT.failed, `${status === 'failed' ? status : `was ${status}`}${cause}`]
  return waitedSeconds > 0 ? [EXIT.open, `is still running after ${waitedSeconds} s.`] : [EXIT.ok, 'has started.']
}
