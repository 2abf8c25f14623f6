import { BoxSelect, Trash2 } from 'lucide-react'
import { type ReactNode, useEffect, useRef } from 'react'
import { Button } from '@/components/ui/button'
import { Kbd } from '@/components/ui/kbd'
import { nodeKeys } from '@/lib/workflow/keys'
import { useEditor, useFile, useSession } from '../state/context'
import { useCommands } from '../state/use-commands'
import { PanelFrame } from './frame'
import { NodePanel } from './node-panel'
import { WorkflowPanel } from './workflow-panel'

export function SidePanel(): ReactNode {
  const session = useSession()
  const { nodes } = useFile()
  const selection = useEditor((state) => state.selection)
  const sought = useEditor((state) => state.sought)
  const panel = useRef<HTMLElement>(null)

  useEffect(() => {
    if (!sought || !panel.current) return
    focusSetting(panel.current, sought.setting)
    session.store.setState({ sought: null })
  }, [sought, session])

  const chosen = new Set(selection.nodes)
  const selected = nodeKeys(nodes).flatMap((key, index) => (chosen.has(key) ? { key, index } : []))
  const only = selected.length === 1 ? selected[0] : undefined
  return (
    <aside
      ref={panel}
      aria-label="Settings"
      data-panel
      tabIndex={-1}
      className="flex shrink-0 flex-col bg-surface outline-none max-md:h-1/2 max-md:border-t md:w-80 md:border-l md:has-data-enlarged:w-[min(56rem,65vw)] lg:w-92 max-md:has-data-enlarged:h-full"
    >
      {only && <NodePanel key={only.index} nodeKey={only.key} index={only.index} />}
      {selected.length === 0 && <WorkflowPanel />}
      {selected.length > 1 && <SeveralNodes count={selected.length} />}
    </aside>
  )
}

/** Focuses the setting's control, or that of the nearest setting around it. */
function focusSetting(panel: HTMLElement, setting = ''): void {
  const places = [...panel.querySelectorAll<HTMLElement>('[data-setting]')]
  const found =
    places.find(({ dataset }) => dataset.setting === setting) ??
    places.findLast(({ dataset }) => setting.startsWith(`${dataset.setting}.`))
  const control =
    found?.querySelector<HTMLElement>('input, select, textarea, .native-edit-context') ?? found?.querySelector('button')
  const target = control ?? panel
  target.focus()
  const shown = found ?? panel.querySelector('[data-panel-body] > *')
  shown?.scrollIntoView({ block: 'nearest' })
}

function SeveralNodes({ count }: { count: number }): ReactNode {
  const session = useSession()
  const { remove } = useCommands()
  return (
    <PanelFrame
      icon={<BoxSelect aria-hidden className="m-1.5 size-5 text-muted-foreground" />}
      title={`${count} nodes`}
      description="Drag one to move them all."
    >
      <Button className="w-fit" onClick={() => remove(session.selection)}>
        <Trash2 />
        Delete {count} nodes
        <Kbd>Del</Kbd>
      </Button>
    </PanelFrame>
  )
}
