// The workflows that this tab has open, and what keeps their unsaved edits when the tab reloads, closes or crashes.
import { toast } from 'sonner'
import type { WorkflowView } from '@/lib/server/services/workflows/views'
import { isEqual, type Json } from '@/lib/value'
import type { Catalog } from '@/lib/workflow/catalog'
import { BackupSlot } from './backups'
import { EditorSession } from './session'

/** The most that a crash can lose. */
const BACKUP_DELAY_MS = 300

const sessions = new Map<string, Promise<EditorSession>>()

export async function openSession(viewerId: string, workflow: WorkflowView, catalog: Catalog): Promise<EditorSession> {
  const name = `${viewerId}:${workflow.key}`
  const opening = sessions.get(name) ?? start(new BackupSlot(viewerId, workflow.key), workflow, catalog)
  sessions.set(name, opening)
  const session = await opening
  session.receive(workflow)
  await session.catchUp(catalog)
  return session
}

async function start(slot: BackupSlot, workflow: WorkflowView, catalog: Catalog): Promise<EditorSession> {
  const found = await slot.inherit()
  // Its save may have landed just as the tab closed.
  const backup = found && !isEqual(found.file as Json, workflow.draft as Json) ? found : undefined
  // The edits build on their own revision, so that they do not overwrite a later save unasked.
  const session = new EditorSession({ ...workflow, revision: backup?.revision ?? workflow.revision }, catalog)
  guard(session, slot)
  if (backup) {
    session.edit(() => backup.file)
    toast.info('Your unsaved edits are back', { description: 'Undo shows the draft without them.' })
  } else {
    slot.clear()
  }
  return session
}

function guard(session: EditorSession, slot: BackupSlot): void {
  const { autosave, store } = session
  let timer: ReturnType<typeof setTimeout> | undefined

  function backUp(): void {
    clearTimeout(timer)
    timer = undefined
    if (autosave.isSaved) {
      slot.clear()
      return
    }
    const isKept = slot.write({ file: session.file, revision: autosave.revision, at: Date.now() })
    if (isKept !== store.getState().isBackedUp) store.setState({ isBackedUp: isKept })
  }

  function backUpSoon(): void {
    timer ??= setTimeout(backUp, BACKUP_DELAY_MS)
  }

  function saveNow(): void {
    backUp()
    if (!autosave.isSaved) void autosave.flush()
  }

  // The summary changes with each save that lands, and so does the revision that later edits build on.
  store.subscribe((now, before) => (now.history !== before.history || now.summary !== before.summary) && backUpSoon())
  autosave.state.subscribe(({ status }, before) => status !== before.status && status !== 'saving' && backUp())
  document.addEventListener('visibilitychange', saveNow)
  addEventListener('pagehide', backUp)
  addEventListener('beforeunload', (event) => {
    saveNow()
    if (!autosave.isSaved) event.preventDefault()
  })
}
