import { Workflow } from 'lucide-react'
import type { ReactNode } from 'react'
import { toast } from 'sonner'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { changeStateAction } from '@/lib/actions/workflows'
import { useChange } from '@/lib/queries/use-change'
import { useDependencies } from '@/lib/queries/workflow-editor'
import type { StateChange, WorkflowSummary } from '@/lib/server/services/workflows/views'
import { PartList } from './part-list'

interface StateChanger {
  isPending: boolean
  /** Throws a refusal, for a dialog to show. */
  attempt(change: StateChange): Promise<unknown>
  /** Shows a refusal itself. */
  run(change: StateChange): void
}

const outcomes = { active: 'is active again', paused: 'is paused', archived: 'is archived' }

export function useStateChange(key: string): StateChanger {
  const { isPending, mutateAsync: attempt } = useChange((change: StateChange) => changeStateAction(key, change), {
    onSuccess: ({ name, state }) => toast.success(`"${name}" ${outcomes[state]}`),
  })
  return { isPending, attempt, run: (change) => void attempt(change).catch((error) => toast.error(error.message)) }
}

const questions = {
  pause: {
    verb: 'Pause',
    description: 'Nobody can start a request, by form or API, until you resume it. Requests under way or queued go on.',
    ofCallers: 'These workflows go on calling it',
  },
  archive: {
    verb: 'Archive',
    description:
      'It takes no new requests, leaves the lists, and cannot be changed until you unarchive it. Requests under way go on, and its history stays.',
    ofCallers: 'These go on calling it, but cannot be published again while they do',
  },
}

interface StopDialogProps {
  workflow: WorkflowSummary
  change: keyof typeof questions
  onConfirm(): Promise<unknown>
  onClose(): void
}

export function StopDialog({ workflow, change, onConfirm, onClose }: StopDialogProps): ReactNode {
  const { verb, description, ofCallers } = questions[change]
  const callers = (useDependencies(workflow.key).data?.usedBy ?? []).map(({ workflow, workflowName, usedVersion }) => ({
    href: `/workflows/${workflow}`,
    name: workflowName,
    icon: Workflow,
    detail: `Uses version ${usedVersion}`,
  }))
  return (
    <ConfirmDialog
      open
      onOpenChange={onClose}
      title={`${verb} "${workflow.name}"?`}
      description={description}
      confirmLabel={verb}
      onConfirm={onConfirm}
    >
      {callers.length > 0 && (
        <div className="rounded-lg border">
          <h3 className="border-b px-3 py-2 font-medium">{ofCallers}</h3>
          <PartList label={ofCallers} parts={callers} />
        </div>
      )}
    </ConfirmDialog>
  )
}
