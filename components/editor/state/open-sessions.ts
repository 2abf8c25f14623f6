// The workflows that this tab has open, and what keeps their unsaved edits when the tab reloads or closes.
import { z } from 'zod'
import { limits } from '@/lib/limits'
import type { WorkflowView } from '@/lib/server/services/workflows/views'
import { parseJson, writeJson } from '@/lib/value'
import type { Catalog } from '@/lib/workflow/catalog'
import { workflowFileSchema } from '@/lib/workflow/file'
import { EditorSession } from './session'

const sessions = new Map<string, EditorSession>()
const backupSchema = z.object({ file: workflowFileSchema, revision: z.number() })

export function openSession(viewerId: string, workflow: WorkflowView, catalog: Catalog): EditorSession {
  if (sessions.size === 0) watchTab()
  const name = `throughline:draft:${viewerId}:${workflow.key}`
  const session = sessions.get(name) ?? restore(name, workflow, catalog)
  session.receive(workflow)
  if (session.store.getState().catalog !== catalog) session.check(catalog)
  sessions.set(name, session)
  return session
}

function watchTab(): void {
  addEventListener('beforeunload', (event) => {
    if (flushAll()) event.preventDefault()
  })
  document.addEventListener('visibilitychange', flushAll)
  addEventListener('pagehide', backUpAll)
}

/** Says whether anything was unsaved. */
function flushAll(): boolean {
  const unsaved = [...sessions.values()].filter(({ autosave }) => !autosave.isSaved)
  for (const { autosave } of unsaved) void autosave.flush()
  return unsaved.length > 0
}

function backUpAll(): void {
  for (const [name, { file, autosave }] of sessions) {
    withStorage((storage) =>
      autosave.isSaved
        ? storage.removeItem(name)
        : storage.setItem(name, writeJson({ file, revision: autosave.revision })),
    )
  }
}

function restore(name: string, workflow: WorkflowView, catalog: Catalog): EditorSession {
  const backup = withStorage((storage) => {
    const text = storage.getItem(name)
    storage.removeItem(name)
    return text === null ? undefined : backupSchema.parse(parseJson(text, limits.valueDepth + 1))
  })
  if (!backup) return new EditorSession(workflow, catalog)
  // The edits build on their own revision, so that they do not overwrite a later save unasked.
  const session = new EditorSession({ ...workflow, revision: backup.revision }, catalog)
  session.edit(() => backup.file)
  return session
}

/** Storage may be full or switched off. The warning on leaving does not depend on it. */
function withStorage<Result>(work: (storage: Storage) => Result): Result | undefined {
  try {
    return work(sessionStorage)
  } catch {
    return undefined
  }
}
