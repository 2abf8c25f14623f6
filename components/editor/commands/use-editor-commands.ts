// The canvas's commands. The keys, the command palette, the context menu and the sheet of shortcuts all read this list.
import { useReactFlow } from '@xyflow/react'
import { Command, Keyboard, Map as MapIcon, Scan, Search, ZoomIn, ZoomOut } from 'lucide-react'
import { useMemo } from 'react'
import { toggleMinimap } from '../canvas/minimap'
import { useSession } from '../state/context'
import { showOverlay } from '../state/overlays'
import { useView } from '../state/use-view'
import type { EditorCommand, Entry } from './command'

import { useBuilding } from './use-building'
import { useEditing } from './use-editing'
import { useSelecting } from './use-selecting'

const inGroup = (group: EditorCommand['group'], entries: Entry[]): EditorCommand[] =>
  entries.map((entry) => ({ ...entry, group }))

export function useEditorCommands(): EditorCommand[] {
  const [build, edit, select, view] = [useBuilding(), useEditing(), useSelecting(), useViewing()]
  return useMemo(
    () => [
      ...inGroup('Build', build),
      ...inGroup('Edit', edit),
      ...inGroup('Select', select),
      ...inGroup('View', view),
    ],
    [build, edit, select, view],
  )
}

function useViewing(): Entry[] {
  const session = useSession()
  const flow = useReactFlow()
  const view = useView()
  return useMemo(
    () => [
      {
        id: 'commands',
        label: 'Command palette',
        icon: Command,
        shortcuts: ['Mod+K'],
        reach: 'editor',
        isKeyOnly: true,
        run: () => showOverlay({ dialog: 'commands' }),
      },
      { id: 'zoom-in', label: 'Zoom in', icon: ZoomIn, shortcuts: ['+', '='], run: () => flow.zoomIn() },
      { id: 'zoom-out', label: 'Zoom out', icon: ZoomOut, shortcuts: ['-'], run: () => flow.zoomOut() },
      { id: 'zoom-reset', label: 'Zoom to 100%', icon: Search, shortcuts: ['0'], run: () => flow.zoomTo(1) },
      { id: 'fit', label: 'Fit to view', icon: Scan, shortcuts: ['1'], run: view.fit },
      {
        id: 'minimap',
        label: 'Show or hide the minimap',
        icon: MapIcon,
        shortcuts: ['M'],
        run: () => toggleMinimap(session.file),
      },
      {
        id: 'shortcuts',
        label: 'Keyboard shortcuts',
        icon: Keyboard,
        shortcuts: ['?'],
        run: () => showOverlay({ dialog: 'shortcuts' }),
      },
    ],
    [session, flow, view],
  )
}
