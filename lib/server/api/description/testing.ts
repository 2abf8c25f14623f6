import { recordedResultSchema } from '../../../trial/recording'
import { errand } from '../../services/trials/errands'
import { replayOptions } from '../../services/trials/replay'
import { scenarioSaving } from '../../services/trials/scenarios'
import type { Area } from './call'
import { pageOf } from './replies/common'
import { replay, requestRecording, scenario, scenarioResult, scenarioSummary } from './replies/testing'

const facts = {
  id: 'test',
  workflow: 'purchase-request',
  version: 0,
  requester: { id: 'ada', email: 'ada@example.com', name: 'Ada' },
  startedAt: '2030-01-15T09:30:00Z',
}

export const testing: Area = {
  name: 'Testing',
  description: 'Scenarios, and replaying real requests on a draft.',
  calls: {
    'GET /workflows/{key}/scenarios': {
      id: 'listScenarios',
      summary: 'List its scenarios',
      access: 'workflows:read',
      needs: ['edit'],
      reply: pageOf(scenarioSummary),
    },
    'POST /workflows/{key}/scenarios': {
      id: 'saveScenario',
      summary: 'Keep a scenario',
      description: 'Runs a recording on the draft, and keeps the outcome.',
      access: 'workflows:write',
      needs: ['edit'],
      body: scenarioSaving,
      example: { name: 'A small purchase', recording: { facts, input: { amount: 80 } } },
      notes: { replaces: 'The id of the scenario that it takes the place of.' },
      reply: scenarioSummary,
      errors: { 409: 'It cannot be kept. The message says why.' },
    },
    'GET /workflows/{key}/scenarios/results': {
      id: 'checkScenarios',
      summary: 'Run its scenarios on the draft',
      access: 'workflows:read',
      needs: ['edit'],
      reply: pageOf(scenarioResult),
    },
    'GET /workflows/{key}/scenarios/{scenario}': {
      id: 'getScenario',
      summary: 'Read a scenario with its recording',
      access: 'workflows:read',
      needs: ['edit'],
      reply: scenario,
    },
    'DELETE /workflows/{key}/scenarios/{scenario}': {
      id: 'deleteScenario',
      summary: 'Delete a scenario',
      access: 'workflows:write',
      needs: ['edit'],
    },
    'GET /workflows/{key}/replay': {
      id: 'replayRequests',
      summary: 'Replay recent requests on the draft',
      description: 'Nothing is called or changed.',
      access: 'workflows:read',
      needs: ['edit'],
      query: replayOptions,
      notes: { limit: 'How many of the latest requests.' },
      reply: replay,
    },
    'GET /requests/{id}/recording': {
      id: 'getRecording',
      summary: 'Read a request as a recording',
      description: 'Its input, answers and replies, as a scenario takes them.',
      access: 'workflows:read',
      needs: ['data'],
      reply: requestRecording,
    },
    'POST /test-errands': {
      id: 'runErrand',
      summary: 'Run one script, call or look-up for a test',
      access: 'workflows:write',
      needs: ['editor'],
      body: errand,
      example: { timeoutMs: 5000, work: { type: 'people', assignees: ['group:finance'] } },
      reply: recordedResultSchema,
    },
  },
}
