// What an import gives back.
import type { Problem } from '../checks'
import type { WorkflowFile } from '../workflow/file'

/** `mapped` runs as a node, port or edge. `noted` is a remark, and stays one. `unmatched` has no counterpart. */
export type Fate = 'mapped' | 'noted' | 'unmatched'

export interface ImportedElement {
  /** Its id in the BPMN file. */
  id: string | null
  line: number | null
  /** Such as "User task". */
  type: string
  name: string
  fate: Fate
  /** Such as "Input". */
  becomes: string
  /** Where it is on the canvas. Null for what is in the note on the whole workflow. */
  node: string | null
}

export interface BpmnDraft {
  file: WorkflowFile
  elements: ImportedElement[]
  /** What refuses publishing until an author has seen to it. */
  problems: Problem[]
}

export interface BpmnImport {
  drafts: BpmnDraft[]
  /** Flaws of the file that change no behaviour. */
  warnings: string[]
}

/** The file cannot be imported. The message has the place, where there is one, and the cause. */
export class BpmnError extends Error {
  override readonly name = 'BpmnError'

  constructor(
    cause: string,
    readonly line?: number,
  ) {
    super(atLine(line, cause))
  }
}

export function atLine(line: number | undefined, sentence: string): string {
  return line === undefined ? sentence : `Line ${line}: ${sentence}`
}
