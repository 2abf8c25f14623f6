// Tells the three kinds of file apart.
import { limits } from '../../limits'
import { readBytes } from '../disk'
import { type Outcome, usageError } from '../outcome'
import { type ExportImportOptions, importExport } from './import-export'

interface ImportOptions extends ExportImportOptions {
  intoConnection?: string
  force: boolean
}

export async function importFile(path: string, options: ImportOptions): Promise<Outcome> {
  return importExport(path, options)
}
