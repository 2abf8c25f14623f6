// Problems with their place in a file, written as compilers write them, so that editors and CI can link to them.
import type { Problem } from '../checks'
import type { WorkflowFile } from '../workflow/file'
import type { LineFinder } from '../workflow/file-lines'
import type { Fault } from '../workflow/file-text'
import { CliError, EXIT } from './outcome'

export interface Finding {
  /** Its path, or the workflow's key where there is no file. */
  file: string
  line: number | null
  code: string
  node: string | null
  setting: string | null
  message: string
}

export interface Place {
  path: string
  file?: WorkflowFile
  lineOf?: LineFinder
}

export function locate({ path, file, lineOf }: Place, { code, node, setting, message }: Problem): Finding {
  const index = file?.nodes.findLastIndex(({ id }) => id === node) ?? -1
  const inFile = index === -1 ? setting : `nodes.${index}${setting === undefined ? '' : `.config.${setting}`}`
  const line = inFile === undefined ? null : (lineOf?.(inFile) ?? null)
  return { file: path, line, code, node, setting: setting ?? null, message }
}

export function fromFault(file: string, { line, message }: Fault): Finding {
  return { file, line: line ?? null, code: 'file', node: null, setting: null, message }
}

export function describe(severity: string, { file, line, code, node, setting, message }: Finding): string {
  const about = [code, node && `node ${node}`, setting && `setting ${setting}`].filter(Boolean).join(', ')
  return `${file}${line === null ? '' : `:${line}`}: ${severity}: ${message} [${about}]`
}

export function unreadable(problems: Finding[]): CliError {
  const lines = problems.map((problem) => describe('error', problem))
  return new CliError(EXIT.failed, 'invalid_file', 'A file cannot be read, so nothing was done.', { problems }, lines)
}
