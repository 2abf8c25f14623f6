// The workflow file as people keep it on disk.
import { limits } from '../limits'
import { formatBytes, isObject, type Json, JsonError, type JsonObject, parseJson, writeJson } from '../value'
import { DEFAULT_PORT, type WorkflowFile, workflowFileSchema } from './file'
import { checkAgainst } from './issues'

const MOST_ISSUES_LISTED = 10
/** Where V8 names no position, it quotes this many characters ahead of the fault. */
const QUOTED_AHEAD = 10

/** Each cause is a sentence that is fit to show. */
export type FileReading = { ok: true; file: WorkflowFile } | { ok: false; causes: string[] }

/** Indented, in a fixed order, and without what is empty or a default port. It reads back as the same workflow. */
export function writeWorkflowFile(file: WorkflowFile): string {
  const unlessEmpty = (record: JsonObject): JsonObject | undefined =>
    Object.keys(record).length > 0 ? record : undefined
  const ordered = workflowFileSchema.parse(file)
  const tidy = {
    ...ordered,
    settings: unlessEmpty(ordered.settings),
    vars: unlessEmpty(ordered.vars),
    nodes: ordered.nodes.map((node) => ({ ...node, config: unlessEmpty(node.config) })),
    edges: ordered.edges.map((edge) => ({ ...edge, port: edge.port === DEFAULT_PORT ? undefined : edge.port })),
  }
  return `${writeJson(tidy, { pretty: true })}\n`
}

export function fileNameOf(key: string, version?: number): string {
  return version === undefined ? `${key}.json` : `${key}-v${version}.json`
}

export async function readWorkflowFile(source: Pick<Blob, 'size' | 'arrayBuffer'>): Promise<FileReading> {
  if (source.size > limits.workflowFileBytes) {
    return refuse(`It is larger than ${formatBytes(limits.workflowFileBytes)}, the most that a workflow file can be.`)
  }
  const text = decode(await source.arrayBuffer())
  if (text === undefined || text.includes('\0')) {
    return refuse(
      'It is not UTF-8 text. Save it as UTF-8: Windows PowerShell writes UTF-16 unless it is given -Encoding utf8.',
    )
  }
  if (text.trim() === '') return refuse('It is empty.')
  try {
    return checkOutline(parseJson(text))
  } catch (error) {
    if (!(error instanceof JsonError)) throw error
    return refuse(`It is not valid JSON${placeOf(error, text)}: ${error.message}`)
  }
}

/** Adds the node's id to a path such as `nodes.3.kind`. */
export function nameInFile(file: unknown, path: string): string {
  const [list, index] = path.split('.')
  const node = list === 'nodes' && isObject(file) && Array.isArray(file.nodes) ? file.nodes[Number(index)] : undefined
  return isObject(node) && typeof node.id === 'string' ? `${path} (node "${node.id.slice(0, 64)}")` : path
}

function refuse(cause: string): FileReading {
  return { ok: false, causes: [cause] }
}

function decode(bytes: ArrayBuffer): string | undefined {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    return undefined
  }
}

/** The line of the fault, unless the browser's message has it already. */
function placeOf({ message }: JsonError, text: string): string {
  const lineAt = (position: number): string => ` at line ${text.slice(0, position).split('\n').length}`
  const position = /at position (\d+)$/.exec(message)?.[1]
  if (position) return lineAt(Number(position))
  const [, isCut, quoted] = /, (\.\.\.)?"(.*)"(?:\.\.\.)? is not valid JSON$/s.exec(message) ?? []
  if (quoted === undefined) return ''
  return isCut ? lineAt(text.indexOf(quoted) + QUOTED_AHEAD) : ' near its start'
}

function checkOutline(content: Json): FileReading {
  if (!isObject(content) || content.format === undefined) {
    return refuse('It is not a workflow file: those are a JSON object with "format": 1.')
  }
  const checked = checkAgainst(workflowFileSchema, content)
  if (checked.ok) return { ok: true, file: checked.value }
  const causes = checked.issues
    .slice(0, MOST_ISSUES_LISTED)
    .map(({ path, complaint }) => `${nameInFile(content, path)} ${complaint}.`)
  const more = checked.issues.length - causes.length
  return { ok: false, causes: more > 0 ? [...causes, `And ${more} more.`] : causes }
}
