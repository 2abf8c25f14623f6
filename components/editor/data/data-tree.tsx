import { ChevronRight, Plus } from 'lucide-react'
import { type KeyboardEvent, type MouseEvent, type ReactNode, useId, useMemo, useState } from 'react'
import { cn } from '@/components/ui/cn'
import { type DataEntry, EVERY_ITEM } from '@/lib/expression/data-tree'
import { REFERENCE_TYPE } from './insert-target'
import { describeType, describeValue, ShapeIcon } from './shape-look'
import { type TreeRow, type TreeState, treeRows } from './tree-rows'

interface DataTreeProps {
  entries: DataEntry[]
  /** Search results, which are shown by their whole references. */
  isFlat: boolean
  onPick(reference: string): void
}

export function DataTree({ entries, isFlat, onPick }: DataTreeProps): ReactNode {
  const id = useId()
  const [state, setState] = useState<TreeState>({ open: new Map(), pages: new Map() })
  const [wanted, setActive] = useState(0)
  const rows = useMemo<TreeRow[]>(
    () => (isFlat ? entries.map((entry) => ({ key: entry.source, level: 1, entry })) : treeRows(entries, state)),
    [entries, isFlat, state],
  )
  const active = Math.min(wanted, rows.length - 1)

  const toggle = ({ key, isOpen }: TreeRow): void => setState({ ...state, open: new Map(state.open).set(key, !isOpen) })

  function take({ key, entry }: TreeRow): void {
    if (entry) onPick(entry.source)
    else setState({ ...state, pages: new Map(state.pages).set(key, (state.pages.get(key) ?? 0) + 1) })
  }

  function moveTo(place: number): void {
    if (!rows[place]) return
    setActive(place)
    document.getElementById(`${id}-${place}`)?.scrollIntoView({ block: 'nearest' })
  }

  function onKeyDown(event: KeyboardEvent): void {
    const row = rows[active] as TreeRow
    const parent = rows.findLastIndex(({ level }, place) => place < active && level < row.level)
    const actions: Record<string, () => unknown> = {
      ArrowDown: () => moveTo(active + 1),
      ArrowUp: () => moveTo(active - 1),
      Home: () => moveTo(0),
      End: () => moveTo(rows.length - 1),
      ArrowRight: () => (row.isOpen === false ? toggle(row) : row.isOpen && moveTo(active + 1)),
      ArrowLeft: () => (row.isOpen ? toggle(row) : moveTo(parent)),
      Enter: () => take(row),
    }
    const action = actions[event.key]
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return
    event.preventDefault()
    action()
  }

  function onClick({ target }: MouseEvent, row: TreeRow, place: number): void {
    setActive(place)
    const part = (target as Element).closest<HTMLElement>('[data-part]')?.dataset.part
    const toggles = part === 'arrow' || (row.level === 1 && part !== 'insert')
    if (toggles && row.isOpen !== undefined) toggle(row)
    else take(row)
  }

  return (
    <div
      role="tree"
      aria-label="Data at this node"
      aria-activedescendant={`${id}-${active}`}
      tabIndex={0}
      onKeyDown={onKeyDown}
      className="group/tree relative min-h-0 flex-1 overflow-y-auto px-1.5 pb-4 outline-none"
    >
      {rows.map((row, place) => (
        // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree has the focus and the keys
        <div
          key={`${row.key} ${row.entry ? '' : 'more'}`}
          id={`${id}-${place}`}
          role="treeitem"
          aria-level={row.level}
          aria-expanded={row.isOpen}
          aria-selected={place === active}
          title={row.entry && `${row.key}\n${describeType(row.entry.shape)}`}
          draggable={row.entry !== undefined}
          onDragStart={({ dataTransfer }) => dataTransfer.setData(REFERENCE_TYPE, row.key)}
          onClick={(event) => onClick(event, row, place)}
          style={{ paddingLeft: Math.min(row.level - 1, 8) * 12 }}
          className={cn(
            'group/row flex h-7 cursor-pointer select-none items-center gap-1.5 rounded-md pr-1 text-xs hover:bg-accent pointer-coarse:h-9',
            '-outline-offset-2 outline-ring group-focus-visible/tree:aria-selected:outline-2',
            row.level === 1 && !isFlat && 'mt-1',
          )}
        >
          <span
            data-part="arrow"
            className={cn('-mr-1.5 grid h-full shrink-0 place-items-center', isFlat ? 'w-2' : 'w-6')}
          >
            {row.isOpen !== undefined && (
              <ChevronRight aria-hidden className={cn('size-3.5 text-muted-foreground', row.isOpen && 'rotate-90')} />
            )}
          </span>
          {row.entry ? (
            <EntryLine entry={row.entry} isHeading={row.level === 1 && !isFlat} isFlat={isFlat} />
          ) : (
            <span className="font-medium text-link">{row.level === 1 ? 'Show earlier steps' : 'Show more'}</span>
          )}
        </div>
      ))}
    </div>
  )
}

function EntryLine({ entry, isHeading, isFlat }: { entry: DataEntry; isHeading: boolean; isFlat: boolean }): ReactNode {
  const { name, source, shape } = entry
  const isPlain = shape.sample !== undefined && typeof shape.sample !== 'object'
  return (
    <>
      {!isHeading && <ShapeIcon shape={shape} />}
      <span
        className={cn(
          'max-w-3/4 shrink-0 truncate',
          isHeading ? 'text-sm font-medium' : (isFlat || name !== EVERY_ITEM) && 'font-mono',
        )}
      >
        {isFlat ? source : name}
      </span>
      <span
        className={cn(
          'min-w-0 flex-1 truncate text-right text-muted-foreground',
          (isHeading || isPlain) && 'font-mono',
        )}
      >
        {isHeading && !isPlain ? source : describeValue(shape)}
      </span>
      <span
        data-part="insert"
        className="grid h-full w-5 shrink-0 place-items-center opacity-0 group-hover/row:opacity-100 pointer-coarse:opacity-100"
      >
        <Plus aria-hidden className="size-3.5 text-link" />
      </span>
    </>
  )
}
