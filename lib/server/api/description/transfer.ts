import { exportSchema } from '../../../workflow/export/format'
import { exporting } from '../../services/transfer/export'
import { importing } from '../../services/transfer/import'
import { importPreviewing } from '../../services/transfer/preview'
import { bpmnImportOptions } from '../../services/workflows/import-bpmn'
import type { Area } from './call'
import { bpmnImport, importPreview, importResult } from './replies/transfer'
import { smallestFile } from './workflows'

const connections = 'The connection to use here, by the name that the file has for it.'

export const transfer: Area = {
  name: 'Export and import',
  description: 'Move a workflow with its parts between installations, or bring one in from BPMN.',
  calls: {
    'GET /workflows/{key}/file': {
      id: 'exportWorkflow',
      summary: 'Export a workflow',
      access: 'workflows:read',
      needs: ['edit'],
      query: exporting,
      notes: {
        version: 'A number, `live` or `draft`.',
        parts: 'With `false`, its sub-workflows, modules and connections are left out.',
      },
      reply: exportSchema,
      errors: { 409: '`not_published`, or `export_too_large`.' },
    },
    'POST /imports/preview': {
      id: 'previewImport',
      summary: 'See what importing an export would change',
      access: 'workflows:write',
      needs: ['editor'],
      body: importPreviewing,
      example: { file: smallestFile },
      notes: { connections },
      reply: importPreview,
    },
    'POST /imports': {
      id: 'importExport',
      summary: 'Import an export with its parts',
      access: 'workflows:write',
      needs: ['editor'],
      body: importing,
      example: { file: smallestFile },
      notes: {
        connections,
        into: 'The workflow whose draft it replaces. Without one it is a new workflow.',
        replace: 'The ids of the parts that may replace what is here.',
        publish: 'Whether to publish the sub-workflows. The workflow itself never is.',
        seen: 'From the preview, to refuse the import if a part has changed here since.',
      },
      reply: importResult,
      errors: { 409: '`workflow_archived`.', 412: '`stale_preview`, or the draft is not at `into.revision`.' },
    },
    'POST /imports/bpmn': {
      id: 'importBpmn',
      summary: 'Add a draft for each process of a BPMN file',
      access: 'workflows:write',
      needs: ['author'],
      query: bpmnImportOptions,
      notes: { fileName: 'Names a process that has no name.', preview: 'With `true`, adds nothing.' },
      body: { mediaType: 'application/xml', description: 'A BPMN 2.0 file.', file: 'process.bpmn' },
      reply: bpmnImport,
    },
  },
}
