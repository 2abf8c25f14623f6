// The cells of a table, as in a spreadsheet. Focus stays on the grid, so only the rows in view need to be drawn.
import {
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  type RefObject,
  useEffect,
  useEffectEvent,
  useId,
  useRef,
  useState,
} from 'react'
import { headingsOf } from '@/lib/nodes/table/config'
import { type Place, widthOf } from '@/lib/nodes/table/edits'
import { GridHeader } from './grid-header'
import { GridRow, ROW_HEIGHT } from './grid-row'
import type { Marks } from './marks'
import { placeAfter } from './selection'
import type { Grid } from './use-grid'

const COLUMN_WIDTH = 176
const NUMBERS_WIDTH = 64
const ROWS_AROUND = 6

interface TableGridProps {
  ref: RefObject<HTMLTableElement | null>
  grid: Grid
  marks: Marks
  matches: ReadonlySet<number>
  /** The text in the active cell while it is typed in. */
  typed: string | undefined
  setTyped(text: string | undefined): void
}

export function TableGrid({ ref, grid, marks, matches, typed, setTyped }: TableGridProps): ReactNode {
  const { table, active } = grid
  const activeId = useId()
  const wasActive = useRef(false)
  const [topRow, setTopRow] = useState(0)
  const width = widthOf(table)
  const edit = (): void => setTyped(table.rows[active.row]?.[active.column] ?? '')
  const hasFocus = (): boolean => document.activeElement === ref.current

  // biome-ignore lint/correctness/useExhaustiveDependencies: the active cell is found by its id, whenever it moves
  useEffect(() => {
    document.getElementById(activeId)?.scrollIntoView({ block: 'nearest', inline: 'nearest' })
  }, [activeId, active.row, active.column])
  useEffect(() => ref.current?.focus({ preventScroll: true }), [ref])

  // Some browsers send these to the body while focus is on something that takes no text.
  const onClipboard = useEffectEvent((event: ClipboardEvent) => {
    if (!hasFocus() || !event.clipboardData) return
    event.preventDefault()
    if (event.type === 'paste') grid.paste(event.clipboardData.getData('text/plain'))
    else event.clipboardData.setData('text/plain', grid.copy())
    if (event.type === 'cut') grid.fill('')
  })
  useEffect(() => {
    const listening = new AbortController()
    for (const type of ['copy', 'cut', 'paste'] as const) {
      document.addEventListener(type, (event) => onClipboard(event), { signal: listening.signal })
    }
    return () => listening.abort()
  }, [])

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget) return
    const { key, shiftKey, altKey } = event
    // Windows reports AltGr, with which many keyboards type @, as Ctrl and Alt.
    const isChord = (event.ctrlKey && !altKey) || event.metaKey
    const place = placeAfter(active, key, isChord)
    if (altKey && (key === 'ArrowUp' || key === 'ArrowDown')) grid.moveRows(key === 'ArrowUp' ? -1 : 1)
    else if (place) grid.goTo(place, shiftKey)
    else if (key === 'Enter' && isChord) grid.addRow()
    else if (key === 'Enter' || key === 'F2') edit()
    else if (key === 'Delete' || key === 'Backspace') isChord ? grid.removeRows() : grid.fill('')
    else if (key === 'a' && isChord)
      grid.select({ active: { row: 0, column: 0 }, anchor: { row: Infinity, column: width } })
    else if (key.length === 1 && !isChord) setTyped(key)
    else return
    event.preventDefault()
  }

  function onEditorKeyDown(event: KeyboardEvent): void {
    const { key, shiftKey } = event
    const step = shiftKey ? -1 : 1
    const next = active.row * width + active.column + step
    const places: Record<string, Place> = {
      Enter: { ...active, row: active.row + step },
      Tab:
        next < 0 || next >= table.rows.length * width
          ? active
          : { row: Math.floor(next / width), column: next % width },
      ArrowUp: { ...active, row: active.row - 1 },
      ArrowDown: { ...active, row: active.row + 1 },
    }
    const place = places[key]
    if (!place || event.nativeEvent.isComposing) return
    event.preventDefault()
    event.stopPropagation()
    ref.current?.focus({ preventScroll: true })
    grid.goTo(place)
  }

  function point({ target, type, shiftKey, buttons }: MouseEvent): void {
    const { row, column } = (target as Element).closest<HTMLElement>('[data-row]')?.dataset ?? {}
    if (row === undefined || buttons !== 1 || target instanceof HTMLInputElement) return
    const isDrag = type !== 'mousedown'
    if (isDrag && !hasFocus()) return
    ref.current?.focus({ preventScroll: true })
    const place = { row: Number(row), column: Number(column ?? 0) }
    wasActive.current =
      !isDrag && !shiftKey && column !== undefined && place.row === active.row && place.column === active.column
    if (column !== undefined || shiftKey || isDrag) grid.goTo(place, shiftKey || isDrag)
    else grid.select({ active: place, anchor: { ...place, column: width } })
  }

  const editor = typed !== undefined && (
    <input
      // biome-ignore lint/a11y/noAutofocus: it opens because its cell is typed in
      autoFocus
      aria-label={`${headingsOf(table)[active.column]}, row ${active.row + 1}`}
      autoComplete="off"
      autoCapitalize="off"
      spellCheck={false}
      className="absolute inset-0 size-full bg-surface px-2.5 text-foreground -outline-offset-2 pointer-coarse:text-lg"
      value={typed.replaceAll('\n', '; ')}
      onChange={({ target }) => setTyped(target.value)}
      onKeyDown={onEditorKeyDown}
      onBlur={() => {
        grid.write(active, typed)
        setTyped(undefined)
      }}
    />
  )

  const first = Math.max(0, Math.min(topRow, table.rows.length) - ROWS_AROUND)
  const last = Math.min(table.rows.length, topRow + Math.ceil(innerHeight / ROW_HEIGHT) + ROWS_AROUND)
  const inView = Array.from({ length: last - first }, (_, offset) => first + offset)
  // The active row is always there, so that it can be scrolled to and keeps what is typed in it.
  const drawn = [...new Set([...inView, active.row])].filter((row) => row < table.rows.length).sort((a, b) => a - b)

  return (
    <div
      className="min-h-0 flex-1 scroll-pt-12 scroll-pl-16 overflow-auto border-y bg-surface [overflow-anchor:none]"
      onScroll={({ currentTarget }) => setTopRow(Math.floor(currentTarget.scrollTop / ROW_HEIGHT))}
    >
      <table
        ref={ref}
        // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: this is how ARIA marks a table that is edited
        role="grid"
        tabIndex={0}
        aria-label="Rows"
        aria-multiselectable
        aria-rowcount={table.rows.length + 1}
        aria-activedescendant={table.rows.length > 0 ? activeId : undefined}
        style={{ minWidth: NUMBERS_WIDTH + width * COLUMN_WIDTH }}
        className="group/grid w-full table-fixed border-separate border-spacing-0 tabular-nums outline-none"
        onKeyDown={onKeyDown}
      >
        <GridHeader editing={grid} />
        {/* biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useKeyWithMouseEvents: the grid takes the keys */}
        <tbody
          className="select-none"
          onMouseDown={point}
          onMouseOver={point}
          onClick={() => wasActive.current && typed === undefined && edit()}
        >
          {drawn.flatMap((row, index) => [
            <Gap key={`gap ${row}`} rows={row - (drawn[index - 1] ?? -1) - 1} />,
            <GridRow key={row} isMatch={matches.has(row)} {...{ grid, row, marks, activeId, editor }} />,
          ])}
          <Gap rows={table.rows.length - (drawn.at(-1) ?? -1) - 1} />
        </tbody>
      </table>
    </div>
  )
}

function Gap({ rows }: { rows: number }): ReactNode {
  return rows > 0 && <tr aria-hidden style={{ height: rows * ROW_HEIGHT }} />
}
