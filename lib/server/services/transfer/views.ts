import type { Problem } from '../../../checks'
import type { ConnectionSettings } from '../../../nodes/call/connection'
import type { WorkflowFile } from '../../../workflow/file'
import type { WorkflowSummary } from '../workflows/views'

export interface ExportedFile {
  name: string
  text: string
}

type Likeness = 'new' | 'same' | 'different'

export interface PartPreview {
  /** Such as `workflow/pay` or `module/pricing`. */
  id: string
  kind: 'workflow' | 'module'
  key: string
  name: string
  status: Likeness
  /** How it differs, and what replacing it would lose. */
  detail: string | null
  canReplace: boolean
  /** Of a sub-workflow: whether a version of it is live here. */
  isPublished: boolean
}

interface ConnectionChoice {
  name: string
  title: string
  address: string
}

export interface ConnectionPreview extends ConnectionChoice {
  settings: ConnectionSettings
  /** Those of its kind that the importer may grant. */
  choices: ConnectionChoice[]
  /** The one that is chosen. Null leaves it for later. */
  use: string | null
  /** Their ids, by how they compare with those of the chosen connection. Only new ones are imported. */
  operations: Record<Likeness, string[]>
}

export interface ImportPreview {
  parts: PartPreview[]
  connections: ConnectionPreview[]
  /** Changes when a part changes here. */
  seen: string
}

export interface ImportedPart extends Pick<PartPreview, 'id' | 'kind' | 'key' | 'name'> {
  outcome: 'added' | 'replaced' | 'same' | 'kept'
  /** The version that the import published. */
  version: number | null
  /** Why it could not be published. */
  problems: Problem[]
}

export interface ImportResult {
  workflow: WorkflowSummary
  /** With `save: false`, the file to put in the draft. */
  file: WorkflowFile | null
  parts: ImportedPart[]
  connections: ConnectionPreview[]
}
