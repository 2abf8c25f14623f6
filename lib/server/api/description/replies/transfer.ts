import { z } from 'zod'
import type { BpmnImport } from '../../../../bpmn'
import { connectionSettingsSchema } from '../../../../nodes/call/connection'
import type { ConnectionPreview, ImportPreview, ImportResult } from '../../../services/transfer/views'
import { count, flag, problem, text, texts, view } from './common'
import { workflowFile, workflowSummary } from './workflows'

const part = z.object({
  id: text.describe('Such as `workflow/pay` or `module/pricing`.'),
  kind: z.enum(['workflow', 'module']),
  key: text,
  name: text,
})

const choice = z.object({ name: text, title: text, address: text })

const neededConnection = view<ConnectionPreview>('NeededConnection')(
  choice.extend({
    settings: connectionSettingsSchema,
    choices: z.array(choice).describe('Those of its kind that the caller may grant.'),
    use: text.nullable().describe('The one that is chosen.'),
    operations: z
      .object({ new: texts, same: texts, different: texts })
      .describe('Compared with those of the chosen connection. Only new ones are imported.'),
  }),
)

export const importPreview = view<ImportPreview>('ImportPreview')(
  z.object({
    parts: z.array(
      part.extend({
        status: z.enum(['new', 'same', 'different']),
        detail: text.nullable().describe('How it differs from what is here.'),
        canReplace: flag,
        isPublished: flag,
      }),
    ),
    connections: z.array(neededConnection),
    seen: text.describe('Changes when a part changes here.'),
  }),
)

export const importResult = view<ImportResult>('ImportResult')(
  z.object({
    workflow: workflowSummary,
    file: workflowFile.nullable().describe('With `into.save` off, the file to put in the draft.'),
    parts: z.array(
      part.extend({
        outcome: z.enum(['added', 'replaced', 'same', 'kept']),
        version: count.nullable().describe('The version that the import published.'),
        problems: z.array(problem).describe('Why it could not be published.'),
      }),
    ),
    connections: z.array(neededConnection),
  }),
)

const bpmnElement = z.object({
  id: text.nullable(),
  line: count.nullable(),
  type: text,
  name: text,
  fate: z.enum(['mapped', 'noted', 'unmatched']).describe('It runs, it stays a remark, or it has no counterpart.'),
  becomes: text,
  node: text.nullable(),
})

export const bpmnImport = view<BpmnImport>('BpmnImport')(
  z.object({
    drafts: z.array(z.object({ file: workflowFile, elements: z.array(bpmnElement), problems: z.array(problem) })),
    warnings: texts.describe('Flaws of the file that change no behaviour.'),
  }),
)
