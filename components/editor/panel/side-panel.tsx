import { BoxSelect, Trash2 } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef } from 'react'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { Kbd } from '@/components/ui/kbd'
import { nodeKeys } from '@/lib/workflow/keys'
import { useEditor, useSession } from '../state/context'
import { useCommands } from '../state/use-commands'
import { PanelFrame } from './frame'
import { NodePanel } from './node-panel'
import { closeWidePanel, openWidePanel } from './use-panel-width'
import { useSettledFile } from './use-settled-file'
import { useWideView } from './use-wide-view'
import { WorkflowPanel } from './workflow-panel'

const NARROW = 'md:w-80 lg:w-92'
const CONTROLS = [
  '[aria-invalid=true]',
  '[data-part]:placeholder-shown',
  'input, select, textarea, .native-edit-context',
  'button',
]

export function SidePanel(): ReactNode {
  const session = useSession()
  const { nodes } = useSettledFile('any')
  const selection = useEditor((state) => state.selection)
  const sought = useEditor((state) => state.sought)
  const panel = useRef<HTMLElement>(null)

  const selected = useMemo(() => {
    const chosen = new Set(selection.nodes)
    return nodeKeys(nodes).flatMap((key, index) => (chosen.has(key) ? { key, index } : []))
  }, [nodes, selection])
  const only = selected.length === 1 ? selected[0] : undefined
  const isWide = useWideView(panel, only !== undefined)

  useEffect(() => {
    if (!sought || !panel.current) return
    const isFolded = !isWide && !panel.current.querySelector('[data-panel-body]')?.checkVisibility()
    const hasFinding = sought.setting !== undefined || panel.current.querySelector('[data-setting=""]')
    if (isFolded && hasFinding) return openWidePanel()
    focusSetting(panel.current, sought.setting)
    session.store.setState({ sought: null })
  }, [sought, session, isWide])

  function onKeyDown(event: KeyboardEvent): void {
    if (!isWide || event.key !== 'Escape' || event.defaultPrevented) return
    event.preventDefault()
    closeWidePanel()
  }

  return (
    <>
      {/* Keeps the canvas at its size while it is covered. */}
      {isWide && <div className={cn('shrink-0 max-md:h-15', NARROW)} />}
      <aside
        ref={panel}
        aria-label="Settings"
        data-panel
        tabIndex={-1}
        onKeyDown={onKeyDown}
        className={cn(
          'flex shrink-0 flex-col bg-surface outline-none',
          isWide ? '@container/panel absolute inset-0 z-20' : ['max-md:border-t md:border-l', NARROW],
        )}
      >
        {only && <NodePanel key={only.index} nodeKey={only.key} index={only.index} />}
        {selected.length === 0 && <WorkflowPanel />}
        {selected.length > 1 && <SeveralNodes count={selected.length} />}
      </aside>
    </>
  )
}

/** Focuses the setting's control, or that of the nearest setting within or around it. In a builder, the one that is wrong. */
function focusSetting(panel: HTMLElement, setting = ''): void {
  const places = [...panel.querySelectorAll<HTMLElement>('[data-setting]')]
  const found =
    places.find(({ dataset }) => dataset.setting === setting) ??
    places.find(({ dataset }) => dataset.setting?.startsWith(`${setting}.`)) ??
    places.findLast(({ dataset }) => setting.startsWith(`${dataset.setting}.`))
  const control = CONTROLS.map((selector) => found?.querySelector<HTMLElement>(selector)).find(Boolean)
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
