import { useReactFlow } from '@xyflow/react'
import { Ellipsis, GitCompareArrows } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { FIT } from '@/components/canvas/canvas'
import { Button } from '@/components/ui/button'
import { ActionMenu, useWorkflowActions, type WorkflowAction } from '@/components/workflows/workflow-actions'
import { useEditor, useSession } from '../state/context'
import { usePaletteCommand } from '../state/use-palette-command'
import { CompareDialog } from './compare-dialog'
import { replaceDraft } from './replace-draft'

/** What can be done to the workflow as a whole, in a menu and in the command palette. */
export function EditorMenu(): ReactNode {
  const session = useSession()
  const { fitView } = useReactFlow()
  const summary = useEditor((state) => state.summary)
  const [isComparing, setIsComparing] = useState(false)
  const { actions, dialogs } = useWorkflowActions(summary, {
    read: () => session.file,
    save: () => session.save(),
    replace: (file) => {
      replaceDraft(session, file, 'The file is now the draft')
      requestAnimationFrame(() => fitView(FIT))
    },
  })
  const compare: WorkflowAction = {
    id: 'compare',
    label: 'Compare versions',
    icon: GitCompareArrows,
    run: () => setIsComparing(true),
  }
  const offered = summary.liveVersion === null ? actions : [compare, ...actions]
  return (
    <>
      <ActionMenu actions={offered}>
        <Button iconOnly aria-label="More actions">
          <Ellipsis />
        </Button>
      </ActionMenu>
      {offered.map((action) => (
        <InPalette key={action.id} {...action} />
      ))}
      {dialogs}
      <CompareDialog open={isComparing} onOpenChange={setIsComparing} />
    </>
  )
}

function InPalette({ id, label, icon, run }: WorkflowAction): ReactNode {
  usePaletteCommand({ id: `workflow-${id}`, label, icon, run, group: 'Workflow' })
  return null
}
