import { type ReactNode, useEffect, useMemo } from 'react'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { useStateChange } from '@/components/workflows/state-change'
import { pictureOf } from '@/lib/workflow/diff/picture'
import { EditorHeader } from '../header/editor-header'
import { useEditor, useFile, useSaveState, useSession } from '../state/context'
import { DiffGraph } from './diff-graph'

const NO_CHANGES = { workflow: [], nodes: [], edges: [], parts: [] }

/** An archived workflow's draft cannot be changed, so it is shown without the editor. */
export function UnlessArchived({ children }: { children: ReactNode }): ReactNode {
  const { autosave } = useSession()
  const isArchived = useEditor(({ summary }) => summary.state === 'archived')
  // Edits that were refused while it was archived can be saved again.
  useEffect(() => {
    if (!isArchived && autosave.state.getState().status === 'refused') void autosave.flush()
  }, [isArchived, autosave])
  return isArchived ? <ArchivedDraft /> : children
}

function ArchivedDraft(): ReactNode {
  const file = useFile()
  const { status } = useSaveState()
  const change = useStateChange(file.key)
  const picture = useMemo(() => pictureOf(file, file, NO_CHANGES), [file])
  const mayPublish = useEditor(({ summary }) => summary.rights.includes('publish'))
  const unarchive = mayPublish && (
    <Button loading={change.isPending} onClick={() => change.run('unarchive')}>
      Unarchive
    </Button>
  )
  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <EditorHeader />
      <Callout
        title="This workflow is archived"
        action={unarchive}
        className="shrink-0 rounded-none border-x-0 border-t-0 px-4"
      >
        It takes no new requests, and its draft cannot be changed or published.
        {status !== 'saved' && ' Your unsaved edits are kept in this tab, and are saved once it is unarchived.'}
      </Callout>
      <div className="min-h-0 flex-1">
        <DiffGraph label="The draft" picture={picture} />
      </div>
    </div>
  )
}
