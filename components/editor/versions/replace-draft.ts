import { toast } from 'sonner'
import { withPositions } from '@/lib/workflow/edits'
import type { WorkflowFile } from '@/lib/workflow/file'
import { type EditorSession, NOTHING } from '../state/session'

/** Puts a whole file in place of the draft, as one edit. The workflow keeps its key. */
export function replaceDraft(session: EditorSession, file: WorkflowFile, message: string): void {
  const replacement = withPositions({ ...file, key: session.file.key })
  session.edit(() => replacement, { select: NOTHING })
  // After a further edit, this button would take back that one.
  const undo = (): unknown =>
    session.file === replacement
      ? session.undo()
      : toast('The draft has changed since. Undo under the canvas goes back step by step.')
  toast.success(message, { action: { label: 'Undo', onClick: undo } })
}
