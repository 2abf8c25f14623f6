'use client'

import { ReactFlowProvider } from '@xyflow/react'
import { type ReactNode, useEffect, useState } from 'react'
import { toast } from 'sonner'
import { ErrorState } from '@/components/ui/error-state'
import { Skeleton } from '@/components/ui/skeleton'
import type { Person } from '@/lib/nodes/kind'
import { useCatalog, useCatchUp, useWorkflow } from '@/lib/queries/workflow-editor'
import { EditorCanvas } from './canvas/editor-canvas'
import { EditorHeader } from './header/editor-header'
import { SaveNotice } from './header/save-status'
import { Palette } from './palette'
import { SidePanel } from './panel/side-panel'
import { SessionContext, useSession } from './state/context'
import { openSession } from './state/open-sessions'
import type { EditorSession } from './state/session'
import { useShortcuts } from './state/use-shortcuts'
import { TrialProvider } from './trial/context'
import { TestPanel } from './trial/test-panel'
import { UnlessArchived } from './versions/archived-draft'

export function EditorScreen({ workflowKey, viewer }: { workflowKey: string; viewer: Person }): ReactNode {
  const workflow = useWorkflow(workflowKey)
  const catalog = useCatalog()
  const [session, setSession] = useState<EditorSession>()

  useEffect(() => {
    if (workflow.data && catalog.data) void openSession(viewer.id, workflow.data, catalog.data).then(setSession)
  }, [viewer.id, workflow.data, catalog.data])
  useEffect(() => session && (() => void saveOnLeaving(session)), [session])

  if (!session) {
    const error = workflow.error ?? catalog.error
    if (!error) return <EditorSkeleton />
    const retry = (): void => void Promise.all([workflow.refetch(), catalog.refetch()])
    return <ErrorState heading="h1" description={error.message} onRetry={retry} className="m-auto" />
  }
  return (
    <SessionContext value={session}>
      <ReactFlowProvider>
        <TrialProvider viewer={viewer}>
          <UnlessArchived>
            <Editor />
          </UnlessArchived>
        </TrialProvider>
      </ReactFlowProvider>
    </SessionContext>
  )
}

async function saveOnLeaving({ autosave, file }: EditorSession): Promise<void> {
  await autosave.flush()
  if (autosave.isSaved) return
  toast.error(`"${file.name}" is not saved`, {
    description: 'Your edits are kept. Open the workflow to see why.',
  })
}

function Editor(): ReactNode {
  useShortcuts()
  const session = useSession()
  const { mutate: catchUp } = useCatchUp()
  // React Query notices a change of tab, but not a move between two windows that are both in view.
  useEffect(() => {
    const onFocus = (): void => catchUp(undefined, { onSettled: (catalog) => void session.catchUp(catalog) })
    addEventListener('focus', onFocus)
    return () => removeEventListener('focus', onFocus)
  }, [catchUp, session])

  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <EditorHeader />
      <SaveNotice />
      <div className="relative flex min-h-0 flex-1 flex-col md:flex-row">
        <Palette />
        <div className="flex min-h-0 min-w-0 flex-1 flex-col">
          <EditorCanvas />
          <TestPanel />
        </div>
        <SidePanel />
      </div>
    </div>
  )
}

function EditorSkeleton(): ReactNode {
  return (
    <div role="status" aria-label="Loading the workflow" className="flex flex-1 flex-col">
      <div className="flex h-12 items-center justify-between border-b bg-surface px-4">
        <Skeleton className="w-56" />
        <Skeleton className="h-8 w-40" />
      </div>
      <div className="flex-1 bg-canvas" />
    </div>
  )
}
