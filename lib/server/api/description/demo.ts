import { z } from 'zod'
import { type DemoRemoval, type DemoStatus, demoStates } from '../../services/demo/views'
import type { Area } from './call'
import { count, text, texts, view } from './replies/common'

const status = view<DemoStatus>('DemoStatus')(
  z.object({
    state: z.enum(demoStates).describe('`interrupted`: loading or removing stopped halfway. Ask for either again.'),
    progress: z.object({ message: text, percent: count }).nullable(),
  }),
)

const removal = view<DemoRemoval>('DemoRemoval')(
  z.object({
    people: count,
    workflows: count,
    requests: count,
    notes: texts.describe('Where real work has come to touch it: what stays, and what is affected.'),
  }),
)

const errors = { 409: 'Another loading or removal has gone on for too long.' }

export const demo: Area = {
  name: 'Demo company',
  description: 'Sample people, and requests that are made by really running the examples.',
  calls: {
    'GET /demo': {
      id: 'getDemo',
      summary: 'See whether the demo company is loaded',
      access: 'admin:read',
      needs: ['admin'],
      reply: status,
    },
    'POST /demo': {
      id: 'loadDemo',
      summary: 'Load the demo company',
      description: 'Answers once it is loaded. Asking again changes nothing.',
      access: 'full',
      needs: ['admin'],
      reply: status,
      errors,
    },
    'GET /demo/removal': {
      id: 'previewDemoRemoval',
      summary: 'See what removing the demo company would take',
      access: 'admin:read',
      needs: ['admin'],
      reply: removal,
    },
    'DELETE /demo': {
      id: 'removeDemo',
      summary: 'Remove the demo company',
      description: 'With all requests of its workflows, whoever started them.',
      access: 'full',
      needs: ['admin'],
      reply: removal,
      errors,
    },
  },
}
