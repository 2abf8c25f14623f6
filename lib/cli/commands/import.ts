// Tells the three kinds of file apart.
import { isBpmnName } from '../../bpmn/file-name'
import { limits } from '../../limits'
import { isObject } from '../../value'
import { readJson } from '../../workflow/file-text'
import { readBytes } from '../disk'
import { type Outcome, usageError } from '../outcome'
import { importBpmn } from './import-bpmn'
import { type DescriptionImportOptions, importDescription } from './import-description'
import { type ExportImportOptions, importExport } from './import-export'

type ImportOptions = ExportImportOptions & DescriptionImportOptions

interface Kind {
  name: string
  /** Besides those that every kind takes. */
  options: (keyof ImportOptions)[]
  run(path: string, options: ImportOptions): Promise<Outcome>
}

const kinds = {
  export: {
    name: 'an export',
    options: ['connection', 'create', 'replace', 'publish', 'into', 'asNew'],
    run: importExport,
  },
  description: { name: 'an OpenAPI description', options: ['intoConnection', 'force'], run: importDescription },
  bpmn: { name: 'a BPMN file', options: [], run: importBpmn },
} satisfies Record<string, Kind>

export async function importFile(path: string, options: ImportOptions): Promise<Outcome> {
  const kind: Kind = kindOf(path, options)
  const stray = Object.values<Kind>(kinds)
    .flatMap((other) => (other === kind ? [] : other.options))
    .find((name) => [options[name]].flat().some(Boolean))
  if (stray) throw usageError(`${path} is read as ${kind.name}, which takes no ${flagOf(stray)}.`)
  return kind.run(path, options)
}

function kindOf(path: string, { intoConnection }: ImportOptions): Kind {
  if (isBpmnName(path)) return kinds.bpmn
  if (intoConnection !== undefined || /\.ya?ml$/i.test(path)) return kinds.description
  const reading = readJson(readBytes(path, limits.description.bytes))
  const content = reading.ok && isObject(reading.content) ? reading.content : {}
  return content.openapi || content.swagger ? kinds.description : kinds.export
}

function flagOf(option: string): string {
  return `--${option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`
}
