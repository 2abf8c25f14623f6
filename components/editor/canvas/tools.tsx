import { Fragment, type ReactNode } from 'react'
import { CanvasButton } from '@/components/canvas/canvas'
import { middleOf } from '@/lib/workflow/shape'
import { describeShortcut } from '../commands/shortcut'
import { useEditorCommands } from '../commands/use-editor-commands'
import { useEditor } from '../state/context'
import { useView } from '../state/use-view'
import { useIsMinimapShown } from './minimap'

/** The ids of commands, in sections. */
const SECTIONS = [['minimap'], ['tidy', 'note'], ['undo', 'redo'], ['commands']]

/** The buttons after those that zoom. */
export function Tools(): ReactNode {
  const commands = useEditorCommands()
  const view = useView()
  const canUndo = useEditor(({ history }) => history.past.length > 0)
  const canRedo = useEditor(({ history }) => history.future.length > 0)
  const isMinimapShown = useIsMinimapShown()
  return SECTIONS.map((ids, order) => (
    <Fragment key={ids[0]}>
      {order > 0 && <span className="mx-0.5 my-1 border-l" />}
      {ids
        .flatMap((id) => commands.find((command) => command.id === id) ?? [])
        .map(({ id, icon, label, shortcuts: [shortcut] = [], run }) => (
          <CanvasButton
            key={id}
            icon={icon}
            label={label}
            shortcut={shortcut && describeShortcut(shortcut)}
            disabled={(id === 'undo' && !canUndo) || (id === 'redo' && !canRedo)}
            aria-pressed={id === 'minimap' ? isMinimapShown : undefined}
            onClick={() => run(middleOf(view.seen()))}
          />
        ))}
    </Fragment>
  ))
}
