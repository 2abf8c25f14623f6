import { z } from 'zod'
import { moduleSaving } from '../../services/modules'
import { pageByText } from '../../services/paging'
import { creation, duplication } from '../../services/workflows/create'
import { workflowFilters } from '../../services/workflows/read'
import { type Area, spreadsheet } from './call'
import { pageOf } from './replies/common'
import { sheet } from './replies/spreadsheets'
import {
  catalog,
  dependencies,
  moduleSummary,
  moduleWithCode,
  workflow,
  workflowFile,
  workflowSummary,
} from './replies/workflows'

export const smallestFile = {
  format: 1,
  key: 'hello',
  name: 'Hello',
  nodes: [
    { id: 'start', kind: 'trigger' },
    { id: 'done', kind: 'end' },
  ],
  edges: [{ from: 'start', to: 'done' }],
}

export const workflows: Area = {
  name: 'Workflows',
  description: 'Drafts, and the modules that they share.',
  calls: {
    'GET /workflows': {
      id: 'listWorkflows',
      summary: 'List workflows',
      access: 'workflows:read',
      needs: ['editor'],
      query: workflowFilters,
      notes: {
        q: 'Searches the key, name and description.',
        state: 'Without it, the archived are left out.',
        order: 'Keep it the same for every page.',
      },
      reply: pageOf(workflowSummary),
    },
    'GET /workflows/{key}': {
      id: 'getWorkflow',
      summary: 'Read a workflow with its draft',
      description: 'Its revision is also the `ETag`.',
      access: 'workflows:read',
      needs: ['edit'],
      reply: workflow,
    },
    'PUT /workflows/{key}': {
      id: 'saveDraft',
      summary: 'Save a workflow file as the draft',
      description: 'Makes the workflow if there is none. A draft may be unfinished: only publishing checks it.',
      access: 'workflows:write',
      needs: ['edit'],
      headers: { 'If-Match': 'The revision that was read, to refuse a stale save.' },
      body: workflowFile,
      example: smallestFile,
      reply: workflowSummary,
      errors: { 409: '`workflow_archived`.', 412: 'The draft has changed since that revision.' },
    },
    'POST /workflows': {
      id: 'importWorkflow',
      summary: 'Add a workflow file as a new workflow',
      description: 'Under a numbered key, if its own is taken.',
      access: 'workflows:write',
      needs: ['author'],
      body: workflowFile,
      example: smallestFile,
      reply: workflowSummary,
    },
    'POST /drafts': {
      id: 'createWorkflow',
      summary: 'Make a blank workflow',
      description: 'Its key is taken from its name.',
      access: 'workflows:write',
      needs: ['author'],
      body: creation,
      example: { name: 'Leave request' },
      notes: { example: 'Begins with this example instead. A sub-workflow that it calls is copied and published.' },
      reply: workflowSummary,
      status: 201,
    },
    'POST /workflows/{key}/duplicate': {
      id: 'duplicateWorkflow',
      summary: 'Copy the draft into a new workflow',
      access: 'workflows:write',
      needs: ['author', 'edit'],
      body: duplication,
      example: { name: 'Leave request, Paris' },
      reply: workflowSummary,
      errors: { 409: '`key_taken`.' },
    },
    'GET /workflows/{key}/dependencies': {
      id: 'getDependencies',
      summary: 'See what its live version uses, and what uses it',
      access: 'workflows:read',
      needs: ['edit'],
      reply: dependencies,
    },
    'GET /catalog': {
      id: 'getCatalog',
      summary: 'List what a draft can use',
      access: 'workflows:read',
      needs: ['editor'],
      reply: catalog,
    },
    'GET /modules': {
      id: 'listModules',
      summary: 'List shared modules',
      access: 'workflows:read',
      needs: ['editor'],
      query: pageByText,
      reply: pageOf(moduleSummary),
    },
    'GET /modules/{name}': {
      id: 'getModule',
      summary: 'Read a module',
      access: 'workflows:read',
      needs: ['editor'],
      reply: moduleWithCode,
    },
    'PUT /modules/{name}': {
      id: 'saveModule',
      summary: 'Save a module',
      access: 'workflows:write',
      needs: ['author'],
      body: moduleSaving,
      example: { code: 'export const vat = 0.2' },
      notes: { revision: 'Refuses the save unless the module is still at this one. 0 is for one that must be new.' },
      reply: moduleWithCode,
      errors: { 412: '`stale_module`.' },
    },
    'DELETE /modules/{name}': {
      id: 'deleteModule',
      summary: 'Delete a module',
      access: 'workflows:write',
      needs: ['author'],
      errors: { 409: '`module_in_use`.' },
    },
    'POST /sheets': {
      id: 'readSpreadsheet',
      summary: 'Read the cells of a spreadsheet',
      description: 'As the editor does for the import of a Table.',
      access: 'workflows:write',
      needs: ['editor'],
      body: spreadsheet,
      reply: z.object({ sheets: z.array(sheet) }),
    },
  },
}
