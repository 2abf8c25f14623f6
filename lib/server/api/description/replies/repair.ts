import { z } from 'zod'
import { jsonObject } from '../../../../workflow/file'
import type { BlockedGroup } from '../../../services/requests/blocked'
import type { Batch } from '../../../services/requests/bulk'
import type { ForkPreview } from '../../../services/requests/fork'
import type { RequestMove } from '../../../services/requests/move'
import type { BlockedStep } from '../../../services/requests/views'
import { count, fields, flag, text, texts, time, view } from './common'
import { requestSummary, step } from './requests'
import { task } from './tasks'

export const blockedStep = view<BlockedStep>('BlockedStep')(
  z.object({ request: requestSummary, step, orphans: z.array(task).describe('Its tasks whose assignee has left.') }),
)

export const blockedGroup = view<BlockedGroup>('BlockedGroup')(
  z.object({
    workflow: text,
    workflowName: text,
    node: text,
    nodeName: text,
    within: text.nullable(),
    code: text,
    message: text,
    steps: count,
    requests: count,
    since: time,
    latest: time,
  }),
)

export const batch = view<Batch>('Batch')(
  z.object({
    done: count,
    refused: z.array(z.object({ request: requestSummary, message: text })),
    next: text.nullable().describe('Send it as `after`, until it is null.'),
  }),
)

export const move = view<RequestMove>('Move')(
  z.object({
    request: requestSummary,
    steps: z.array(
      z.object({ node: text, name: text, status: z.enum(['running', 'waiting', 'blocked']), isChanged: flag }),
    ),
    passed: texts.describe('New nodes that the request is already past. They will not run.'),
    refusals: texts.describe('With any, the move is refused.'),
  }),
)

export const forkPreview = view<ForkPreview>('ForkPreview')(
  z.object({
    version: count,
    from: z.object({ node: text, name: text }),
    carried: texts.describe('The steps whose results it takes over.'),
    input: jsonObject,
    vars: jsonObject,
    fields,
  }),
)
