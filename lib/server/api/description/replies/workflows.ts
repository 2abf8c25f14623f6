import { z } from 'zod'
import { operationSchema } from '../../../../nodes/call/operation'
import { rights } from '../../../../rights'
import type { Catalog } from '../../../../workflow/catalog'
import type { WorkflowDiff } from '../../../../workflow/diff'
import { type WorkflowFile, workflowFileSchema } from '../../../../workflow/file'
import type { FrozenWorkflow } from '../../../../workflow/plan'
import type { ModuleSummary, ModuleView } from '../../../services/modules'
import type { ListedForm } from '../../../services/workflows/forms'
import type {
  Dependencies,
  FormView,
  Publication,
  Use,
  VersionView,
  WorkflowEventView,
  WorkflowSummary,
  WorkflowView,
} from '../../../services/workflows/views'
import { count, fields, flag, person, problem, text, texts, time, view } from './common'

const state = z.enum(['active', 'paused', 'archived']).describe('Only an active workflow takes new requests.')

export const workflowFile = view<WorkflowFile>('WorkflowFile')(workflowFileSchema)

export const workflowSummary = view<WorkflowSummary>('WorkflowSummary')(
  z.object({
    key: text,
    name: text,
    description: text.nullable(),
    state,
    liveVersion: count.nullable(),
    hasUnpublishedChanges: flag,
    hasOutdatedParts: flag.describe('Something that the live version froze has changed since.'),
    startsBy: z.array(z.enum(['webhook', 'schedule', 'public_form'])).describe('Besides people and keys.'),
    hasFailingSchedule: flag.describe('The latest tick of one of its schedules could not start.'),
    rights: z.array(z.enum(rights)).describe('Those that the caller holds on it.'),
    revision: count.describe('Counts the saves of the draft.'),
    updatedAt: time,
  }),
)

export const workflow = view<WorkflowView>('Workflow')(workflowSummary.extend({ draft: workflowFile }))

export const version = view<VersionView>('Version')(
  z.object({
    version: count,
    hash: text,
    note: text.nullable(),
    publishedAt: time,
    publishedBy: person,
    isLive: flag,
    openRequests: count,
  }),
)

export const workflowEvent = view<WorkflowEventView>('WorkflowEvent')(
  z.object({
    number: count,
    kind: z.enum([
      'published',
      'republished',
      'rolled_back',
      'made_live',
      'paused',
      'resumed',
      'archived',
      'unarchived',
    ]),
    version: count.nullable(),
    note: text.nullable(),
    by: person,
    at: time,
  }),
)

const uses = z.array(
  view<Use>('Use')(
    z.object({
      workflow: text,
      workflowName: text,
      kind: z.enum(['workflow', 'module', 'operation']),
      name: text,
      usedVersion: count.nullable(),
      isOutdated: flag,
    }),
  ),
)

export const dependencies = view<Dependencies>('Dependencies')(z.object({ uses, usedBy: uses }))

export const publication = view<Publication>('Publication')(
  z.object({
    version: count,
    hash: text,
    isNew: flag.describe('False if this content was a version already, which is now live again.'),
    warnings: z.array(problem),
    outdatedCallers: uses.describe('The live workflows that still call another version of this one.'),
  }),
)

export const operation = operationSchema.meta({ id: 'Operation' })

export const frozen = view<FrozenWorkflow>('FrozenWorkflow')(
  z.object({
    file: workflowFile,
    calls: z.record(text, z.object({ version: count, hash: text })).describe('Its sub-workflows, by key.'),
    modules: z.record(text, text),
    operations: z.record(text, operation),
  }),
)

const settingChanges = z.array(
  z.object({
    label: text,
    before: text.nullable(),
    after: text.nullable(),
    form: z.enum(['plain', 'formula', 'script']),
  }),
)

export const diff = view<WorkflowDiff>('Diff')(
  z.object({
    workflow: settingChanges,
    nodes: z.array(
      z.object({
        change: z.enum(['added', 'removed', 'changed']),
        id: text,
        index: count,
        formerId: text.optional(),
        kind: text,
        name: text,
        settings: settingChanges,
      }),
    ),
    edges: z.array(
      z.object({
        change: z.enum(['added', 'removed']),
        index: count,
        from: text,
        port: text,
        to: text,
        fromName: text,
        toName: text,
      }),
    ),
    parts: settingChanges.describe('The sub-workflows, modules and operations that differ.'),
  }),
)

export const catalog = view<Catalog>('Catalog')(
  z.object({
    workflows: z.record(
      text,
      z.object({
        name: text,
        version: count,
        hash: text,
        fields,
        waits: flag,
        changesInput: flag,
        depth: count,
        calls: texts,
      }),
    ),
    modules: z.record(text, text),
    connections: z.record(
      text,
      z.object({
        title: text,
        kind: z.enum(['http', 'postgres']),
        address: text,
        workflows: texts,
        operationCount: count,
      }),
    ),
    operations: z.record(text, operation),
  }),
)

export const moduleSummary = view<ModuleSummary>('ModuleSummary')(
  z.object({ name: text, revision: count, updatedAt: time, usedBy: uses }),
)
export const moduleWithCode = view<ModuleView>('Module')(moduleSummary.extend({ code: text }))

const formSummary = z.object({ key: text, name: text, description: text.nullable(), version: count, state })

export const listedForm = view<ListedForm>('ListedForm')(formSummary.extend({ lastStartedAt: time.nullable() }))
export const startForm = view<FormView>('StartForm')(formSummary.extend({ fields }))
