// What can be done to a workflow as a whole. The list of workflows and the editor offer the same.
import { Archive, ArchiveRestore, Copy, Download, type LucideIcon, Pause, Play, Upload, Users } from 'lucide-react'
import { Fragment, type ReactNode, useState } from 'react'
import {
  DropdownMenu,
  DropdownMenuContent,
  DropdownMenuItem,
  DropdownMenuSeparator,
  DropdownMenuTrigger,
} from '@/components/ui/dropdown-menu'
import { fetchWorkflow } from '@/lib/queries/workflow-editor'
import type { WorkflowSummary } from '@/lib/server/services/workflows/views'
import type { WorkflowFile } from '@/lib/workflow/file'
import { useAbilities } from '../shell/abilities'
import { AccessDialog } from './access/access-dialog'
import { DuplicateDialog } from './duplicate-dialog'
import { exportOpenDraft, exportSaved } from './export-file'
import { StopDialog, useStateChange } from './state-change'
import { useImport } from './use-import'

export interface WorkflowAction {
  id: string
  label: string
  icon: LucideIcon
  /** It decides whether requests can start. These stand apart, at the end of a menu. */
  changesState?: boolean
  run(): unknown
}

/** The draft in the editor, which may be ahead of the server's. */
interface OpenDraft {
  read(): WorkflowFile
  save(): Promise<unknown>
  replace(file: WorkflowFile): void
}

export function useWorkflowActions(
  workflow: WorkflowSummary,
  open?: OpenDraft,
): { actions: WorkflowAction[]; dialogs: ReactNode } {
  const { key, state, liveVersion, rights } = workflow
  const can = useAbilities()
  const [asking, setAsking] = useState<'access' | 'duplicate' | 'pause' | 'archive' | null>(null)
  const change = useStateChange(key)
  const importing = useImport(async () =>
    open ? { ...workflow, draft: open.read(), replace: open.replace } : fetchWorkflow(key),
  )
  const exportDraft = (): Promise<void> => (open ? exportOpenDraft(open.read()) : exportSaved(key, 'draft'))
  const save = async (): Promise<unknown> => open?.save()
  const close = (): void => setAsking(null)

  async function stop(how: 'pause' | 'archive'): Promise<void> {
    // Once it is archived, the last edits could not be saved.
    if (how === 'archive') await save()
    await change.attempt(how)
  }

  const isArchived = state === 'archived'
  const onDraft: (WorkflowAction | false)[] = [
    { id: 'access', label: 'Who has access', icon: Users, run: () => setAsking('access') },
    can.author && { id: 'duplicate', label: 'Duplicate workflow', icon: Copy, run: () => setAsking('duplicate') },
    { id: 'export', label: 'Export the draft', icon: Download, run: exportDraft },
    !isArchived && { id: 'import', label: 'Import into the draft', icon: Upload, run: importing.pick },
  ]
  const onState: (WorkflowAction | false)[] = [
    state === 'active' &&
      liveVersion !== null && { id: 'pause', label: 'Pause workflow', icon: Pause, run: () => setAsking('pause') },
    state === 'paused' && { id: 'resume', label: 'Resume workflow', icon: Play, run: () => change.run('resume') },
    !isArchived && { id: 'archive', label: 'Archive workflow', icon: Archive, run: () => setAsking('archive') },
    isArchived && {
      id: 'unarchive',
      label: 'Unarchive workflow',
      icon: ArchiveRestore,
      run: () => change.run('unarchive'),
    },
  ]
  const dialogs = (
    <>
      {importing.dialog}
      {asking === 'access' && <AccessDialog workflow={workflow} onClose={close} />}
      {asking === 'duplicate' && <DuplicateDialog workflow={workflow} save={save} onClose={close} />}
      {(asking === 'pause' || asking === 'archive') && (
        <StopDialog workflow={workflow} change={asking} onConfirm={() => stop(asking)} onClose={close} />
      )}
    </>
  )
  const mayPublish = rights.includes('publish')
  const actions = [...onDraft, ...onState.map((action) => mayPublish && action && { ...action, changesState: true })]
  return { actions: actions.filter((action) => action !== false), dialogs }
}

/** `children` is the button that opens it. */
export function ActionMenu({ actions, children }: { actions: WorkflowAction[]; children: ReactNode }): ReactNode {
  const firstApart = actions.find(({ changesState }) => changesState)?.id
  return (
    <DropdownMenu>
      <DropdownMenuTrigger asChild>{children}</DropdownMenuTrigger>
      <DropdownMenuContent>
        {actions.map(({ id, label, icon: Icon, run }) => (
          <Fragment key={id}>
            {id === firstApart && <DropdownMenuSeparator />}
            <DropdownMenuItem onSelect={() => run()}>
              <Icon />
              {label}
            </DropdownMenuItem>
          </Fragment>
        ))}
      </DropdownMenuContent>
    </DropdownMenu>
  )
}
