import { z } from 'zod'
import { pageByNumber } from '../../services/paging'
import { frozenVersion } from '../../services/trials/errands'
import { stateNote } from '../../services/workflows/change-state'
import { comparing, restoring } from '../../services/workflows/content'
import { publishing } from '../../services/workflows/publish'
import { rollingBack } from '../../services/workflows/rollback'
import type { Area } from './call'
import { count, pageOf, text } from './replies/common'
import { diff, frozen, publication, version, workflowEvent, workflowSummary } from './replies/workflows'

const revision = 'Refuses the call unless the draft is still at this one.'
const stale = 'The draft has changed since that revision.'
const editions = 'A number, `live` or `draft`.'
const edition = z.union([count, z.literal('draft')])
const whileArchived = { 409: '`workflow_archived`.' }

export const versions: Area = {
  name: 'Versions',
  description: 'Publishing, comparing, rolling back, pausing and archiving.',
  calls: {
    'POST /workflows/{key}/publish': {
      id: 'publishWorkflow',
      summary: 'Publish the draft',
      access: 'workflows:write',
      needs: ['publish'],
      body: publishing,
      example: { note: 'Finance signs off above 500.' },
      notes: { revision },
      reply: publication,
      errors: { ...whileArchived, 412: stale, 422: '`error.problems` lists what fails the checks.' },
    },
    'GET /workflows/{key}/versions': {
      id: 'listVersions',
      summary: 'List its versions',
      description: 'Newest first.',
      access: 'workflows:read',
      needs: ['edit'],
      query: pageByNumber,
      reply: pageOf(version),
    },
    'GET /workflows/{key}/versions/{version}': {
      id: 'getVersion',
      summary: 'Read a version',
      access: 'workflows:read',
      needs: ['edit'],
      notes: { version: 'A number, or `live`.' },
      reply: frozen.extend({ version: count }),
    },
    'GET /workflows/{key}/frozen': {
      id: 'getFrozen',
      summary: 'Read all that a version froze',
      access: 'workflows:read',
      needs: ['edit'],
      query: frozenVersion,
      reply: frozen,
    },
    'GET /workflows/{key}/diff': {
      id: 'compareVersions',
      summary: 'Compare two versions',
      access: 'workflows:read',
      needs: ['edit'],
      query: comparing,
      notes: { from: editions, to: editions },
      reply: diff.extend({ from: edition, to: edition }),
      errors: { 409: '`not_published`.' },
    },
    'POST /workflows/{key}/rollback': {
      id: 'rollBack',
      summary: 'Make another version live',
      access: 'workflows:write',
      needs: ['publish'],
      body: rollingBack,
      example: { version: 1 },
      reply: z.object({ version: count, hash: text }),
      errors: whileArchived,
    },
    'POST /workflows/{key}/restore': {
      id: 'restoreVersion',
      summary: 'Replace the draft with a version',
      description: 'The live version stays.',
      access: 'workflows:write',
      needs: ['edit'],
      body: restoring,
      example: { version: 1 },
      notes: { revision },
      reply: workflowSummary,
      errors: { ...whileArchived, 412: stale },
    },
    'POST /workflows/{key}/pause': {
      id: 'pauseWorkflow',
      summary: 'Pause a workflow',
      description: 'A start then gives 409 `workflow_paused`.',
      access: 'workflows:write',
      needs: ['publish'],
      body: stateNote,
      reply: workflowSummary,
      errors: whileArchived,
    },
    'POST /workflows/{key}/resume': {
      id: 'resumeWorkflow',
      summary: 'Resume a workflow',
      access: 'workflows:write',
      needs: ['publish'],
      body: stateNote,
      reply: workflowSummary,
      errors: whileArchived,
    },
    'POST /workflows/{key}/archive': {
      id: 'archiveWorkflow',
      summary: 'Archive a workflow',
      description: 'A start then gives 409 `workflow_archived`.',
      access: 'workflows:write',
      needs: ['publish'],
      body: stateNote,
      reply: workflowSummary,
      errors: { 409: 'A live workflow calls it.' },
    },
    'POST /workflows/{key}/unarchive': {
      id: 'unarchiveWorkflow',
      summary: 'Unarchive a workflow',
      access: 'workflows:write',
      needs: ['publish'],
      body: stateNote,
      reply: workflowSummary,
    },
    'GET /workflows/{key}/history': {
      id: 'listHistory',
      summary: 'List who published, paused or archived it',
      description: 'Newest first.',
      access: 'workflows:read',
      needs: ['edit'],
      query: pageByNumber,
      reply: pageOf(workflowEvent),
    },
  },
}
