import type { Problem } from '../../../checks'
import type { Source } from '../../../nodes/built-in'
import type { Field } from '../../../nodes/fields'
import type { Person } from '../../../nodes/kind'
import type { Right } from '../../../rights'
import type { WorkflowFile } from '../../../workflow/file'

/** Only an active workflow takes new requests. */
export type WorkflowState = 'active' | 'paused' | 'archived'

export type StateChange = 'pause' | 'resume' | 'archive' | 'unarchive'

export interface WorkflowSummary {
  key: string
  name: string
  description: string | null
  state: WorkflowState
  /** Null until it is first published. */
  liveVersion: number | null
  /** Whether the draft differs from the live version, positions aside. */
  hasUnpublishedChanges: boolean
  /** Whether a sub-workflow or module has changed since the live version froze it. Publishing again takes it up. */
  hasOutdatedParts: boolean
  /** What starts it besides people and the API. */
  startsBy: Source[]
  /** Whether the latest tick of one of its schedules could not start. */
  hasFailingSchedule: boolean
  /** What the caller may do with it. */
  rights: Right[]
  /** The draft's revision, which a save must name. */
  revision: number
  updatedAt: string
}

export interface WorkflowView extends WorkflowSummary {
  draft: WorkflowFile
}

export interface VersionView {
  version: number
  hash: string
  note: string | null
  publishedAt: string
  publishedBy: Person
  isLive: boolean
  openRequests: number
}

export interface WorkflowEventView {
  number: number
  /** `republished` is a draft that matched an earlier version, and `made_live` a rollback to a later one. */
  kind: 'published' | 'republished' | 'rolled_back' | 'made_live' | 'paused' | 'resumed' | 'archived' | 'unarchived'
  /** The version that became live. */
  version: number | null
  note: string | null
  by: Person
  at: string
}

export interface Publication {
  version: number
  hash: string
  /** False if this content was a version already, which is now live again. */
  isNew: boolean
  warnings: Problem[]
  /** The live workflows that still call another version of this one. */
  outdatedCallers: Use[]
}

/** A live version's use of a sub-workflow or a shared module. */
export interface Use {
  workflow: string
  workflowName: string
  kind: 'workflow' | 'module' | 'operation'
  /** The key of the sub-workflow, or the name of the module. */
  name: string
  /** Null for a module. */
  usedVersion: number | null
  isOutdated: boolean
}

export interface Dependencies {
  uses: Use[]
  usedBy: Use[]
}

/** A workflow that can be started, as its live version describes it. */
export interface FormSummary {
  key: string
  name: string
  description: string | null
  version: number
  state: WorkflowState
}

export interface FormView extends FormSummary {
  /** With none, any JSON object is taken. */
  fields: Field[]
}
