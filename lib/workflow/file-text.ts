// The workflow file as people keep it on disk.

import { limits } from '../limits'
import { decodeUtf8, formatBytes, isObject, type Json, JsonError, parseJson, writeJson } from '../value'
import { type Export, exportSchema } from './export/format'
import { DEFAULT_PORT, type WorkflowFile } from './file'
import { lineAt, lineFinderFor } from './file-lines'
import { checkAgainst } from './issues'

const MOST_ISSUES_LISTED = 10
/** Where V8 names no position, it quotes this many characters ahead of the fault. */
const QUOTED_AHEAD = 10

export interface Fault {
  /** A sentence that is fit to show. */
  message: string
  line?: number
}

type Refusal = { ok: false; faults: Fault[] }
type Source = Pick<Blob, 'size' | 'arrayBuffer'>

export type FileReading = { ok: true; file: Export; text: string } | Refusal

/** Indented, in a fixed order, and without what is empty or a default port. It reads back as the same workflow. */
export function writeWorkflowFile(file: Export): string {
  const { parts, ...ordered } = exportSchema.parse(file)
  const workflows = Object.entries(parts?.workflows ?? {}).map(([label, called]) => [label, tidy(called)])
  const tidyParts = parts && {
    workflows: unlessEmpty(Object.fromEntries(workflows)),
    modules: unlessEmpty(parts.modules),
    connections: unlessEmpty(parts.connections),
    operations: unlessEmpty(parts.operations),
  }
  return `${writeJson({ ...tidy(ordered), parts: tidyParts }, { pretty: true })}\n`
}

function tidy(file: WorkflowFile): object {
  return {
    ...file,
    settings: unlessEmpty(file.settings),
    vars: unlessEmpty(file.vars),
    nodes: file.nodes.map((node) => ({ ...node, config: unlessEmpty(node.config) })),
    edges: file.edges.map((edge) => ({ ...edge, port: edge.port === DEFAULT_PORT ? undefined : edge.port })),
  }
}

function unlessEmpty(record: object): object | undefined {
  return Object.keys(record).length > 0 ? record : undefined
}

export function fileNameOf(key: string, version?: number): string {
  return version === undefined ? `${key}.json` : `${key}-v${version}.json`
}

export async function readWorkflowFile(source: Source): Promise<FileReading> {
  if (source.size > limits.workflowFileBytes) {
    return refuse(`It is larger than ${formatBytes(limits.workflowFileBytes)}, the most that a workflow file can be.`)
  }
  const reading = readJson(new Uint8Array(await source.arrayBuffer()))
  return reading.ok ? checkOutline(reading.content, reading.text) : reading
}

export function readText(bytes: Uint8Array): { ok: true; text: string } | Refusal {
  const text = decodeUtf8(bytes)
  if (text !== undefined && !text.includes('\0')) return { ok: true, text }
  return refuse(
    'It is not UTF-8 text. Save it as UTF-8: Windows PowerShell writes UTF-16 unless it is given -Encoding utf8.',
  )
}

export function readJson(bytes: Uint8Array): { ok: true; content: Json; text: string } | Refusal {
  const reading = readText(bytes)
  if (!reading.ok) return reading
  const { text } = reading
  if (text.trim() === '') return refuse('It is empty.')
  try {
    return { ok: true, content: parseJson(text), text }
  } catch (error) {
    if (!(error instanceof JsonError)) throw error
    const unmerged = text.search(/^<{7} /m)
    if (unmerged !== -1) return refuse('It has a merge conflict that is not resolved.', lineAt(text, unmerged))
    return refuse(`It is not valid JSON: ${error.message.replace(/\s+/g, ' ')}`, lineOfFault(error, text))
  }
}

export function describeFault({ line, message }: Fault): string {
  return line === undefined ? message : `Line ${line}: ${message}`
}

/** Adds the node's id to a path such as `nodes.3.kind`. */
export function nameInFile(file: unknown, path: string): string {
  const [list, index] = path.split('.')
  const node = list === 'nodes' && isObject(file) && Array.isArray(file.nodes) ? file.nodes[Number(index)] : undefined
  return isObject(node) && typeof node.id === 'string' ? `${path} (node "${node.id.slice(0, 64)}")` : path
}

function refuse(message: string, line?: number): Refusal {
  return { ok: false, faults: [{ message, line }] }
}

function lineOfFault({ message }: JsonError, text: string): number | undefined {
  const position = /at position (\d+)/.exec(message)?.[1]
  if (position) return lineAt(text, Number(position))
  if (message.includes('end of JSON')) return lineAt(text, text.trimEnd().length)
  const [, isCut, quoted] = /, (\.\.\.)?"(.*)"(?:\.\.\.)? is not valid JSON$/s.exec(message) ?? []
  if (quoted === undefined) return undefined
  return lineAt(text, isCut ? text.indexOf(quoted) + QUOTED_AHEAD : 0)
}

function checkOutline(content: Json, text: string): FileReading {
  if (!isObject(content) || content.format === undefined) {
    return refuse('It is not a workflow file: those are a JSON object with "format": 1.')
  }
  const checked = checkAgainst(exportSchema, content)
  if (checked.ok) return { ok: true, file: checked.value, text }
  const lineOf = lineFinderFor(text)
  const faults = checked.issues
    .slice(0, MOST_ISSUES_LISTED)
    .map(({ path, complaint }) => ({ message: `${nameInFile(content, path)} ${complaint}.`, line: lineOf(path) }))
  const more = checked.issues.length - faults.length
  return { ok: false, faults: more > 0 ? [...faults, { message: `And ${more} more.` }] : faults }
}
