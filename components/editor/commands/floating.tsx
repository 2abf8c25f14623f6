// The context menu and the searchable list, which both open at a point of the canvas.
import { useReactFlow } from '@xyflow/react'
import { type CSSProperties, Fragment, type ReactNode, useRef } from 'react'
import {
  DropdownMenu,
  DropdownMenuContent,
  DropdownMenuItem,
  DropdownMenuSeparator,
  DropdownMenuTrigger,
} from '@/components/ui/dropdown-menu'
import { Popover, PopoverAnchor, PopoverContent } from '@/components/ui/popover'
import type { Parts } from '@/lib/workflow/edits'
import type { Point } from '@/lib/workflow/shape'
import { ChoiceList } from '../picker'
import { useSession } from '../state/context'
import { closeOverlays, type FloatingList, useOverlays } from '../state/overlays'
import { useView } from '../state/use-view'
import { describeShortcut } from './shortcut'
import { useEditorCommands } from './use-editor-commands'

export function Floating(): ReactNode {
  const list = useOverlays((overlays) => overlays.list)
  const menuAt = useOverlays((overlays) => overlays.menuAt)
  if (menuAt) return <ContextMenu key={`${menuAt.x} ${menuAt.y}`} at={menuAt} />
  return list && <List key={list.label} {...list} />
}

function useAnchorStyle(at: Point): CSSProperties {
  const { x, y } = useReactFlow().flowToScreenPosition(at)
  return { position: 'fixed', left: x, top: y }
}

/** Gives the focus back to the canvas, unless it has gone somewhere on purpose. */
function useFocusBack(): (event: Event) => void {
  const view = useView()
  return (event) => {
    event.preventDefault()
    if (document.activeElement === document.body) view.focusSelection()
  }
}

function List({ at, side, ...list }: FloatingList): ReactNode {
  const focusBack = useFocusBack()
  return (
    <Popover open onOpenChange={closeOverlays}>
      <PopoverAnchor style={useAnchorStyle(at)} />
      <PopoverContent
        aria-label={list.label}
        side={side}
        sideOffset={side === 'right' ? 16 : 6}
        className="w-72 p-0"
        onCloseAutoFocus={focusBack}
      >
        <ChoiceList
          {...list}
          onPick={(choice) => {
            closeOverlays()
            choice.pick()
          }}
        />
      </PopoverContent>
    </Popover>
  )
}

/** The ids of commands, in sections. */
function menuFor({ nodes, edges, notes = [] }: Parts): string[][] {
  if (nodes.length + notes.length > 0) {
    return [
      nodes.length === 1 ? ['open', 'add', 'connect'] : ['write'],
      ['cut', 'copy', 'paste', 'duplicate'],
      ['delete'],
    ]
  }
  if (edges.length > 0) return [['insert'], ['delete']]
  return [
    ['add', 'note', 'paste'],
    ['all', 'find', 'tidy'],
    ['commands', 'shortcuts'],
  ]
}

function ContextMenu({ at }: { at: Point }): ReactNode {
  const session = useSession()
  const commands = useEditorCommands().filter(({ isPossible }) => isPossible?.() ?? true)
  const focusBack = useFocusBack()
  const picked = useRef<() => unknown>(undefined)
  const sections = menuFor(session.selection)
    .map((ids) => ids.flatMap((id) => commands.find((command) => command.id === id) ?? []))
    .filter((section) => section.length > 0)

  return (
    <DropdownMenu open onOpenChange={closeOverlays}>
      <DropdownMenuTrigger tabIndex={-1} aria-label="Canvas menu" style={useAnchorStyle(at)} />
      <DropdownMenuContent
        align="start"
        className="min-w-56"
        onCloseAutoFocus={(event) => {
          focusBack(event)
          picked.current?.()
        }}
      >
        {sections.map((section, order) => (
          <Fragment key={section[0]?.id}>
            {order > 0 && <DropdownMenuSeparator />}
            {section.map(({ id, label, icon: Icon, shortcuts: [shortcut] = [], run }) => (
              <DropdownMenuItem
                key={id}
                variant={id === 'delete' ? 'danger' : 'default'}
                shortcut={shortcut && describeShortcut(shortcut)}
                onSelect={() => {
                  picked.current = () => run(at)
                }}
              >
                <Icon aria-hidden />
                {label}
              </DropdownMenuItem>
            ))}
          </Fragment>
        ))}
      </DropdownMenuContent>
    </DropdownMenu>
  )
}
