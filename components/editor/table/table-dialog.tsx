import { CircleCheck } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react'
import { flushSync } from 'react-dom'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { counted } from '@/lib/counted'
import type { InputType, OutputType } from '@/lib/nodes/table/config'
import type { Place } from '@/lib/nodes/table/edits'
import { nameOf, type WorkflowNode } from '@/lib/workflow/file'
import { FindingIcon } from '../problems'
import { useScope } from '../settings/scope'
import { useEditor, useSession } from '../state/context'
import { TableGrid } from './grid'
import { ImportDialog } from './import-dialog'
import { type Marks, useMarks } from './marks'
import { Toolbar, type Undoing } from './toolbar'
import { type Grid, useGrid } from './use-grid'
import type { SampleMatch, TableEditing } from './use-table'

const conditionExamples: Record<InputType, string[]> = {
  text: ['Sales', 'Sales, Marketing', '<> Sales', 'empty', 'any'],
  number: ['> 1000', '<= 5000', '1000 to 5000', '> 1000 and <= 5000', '10; 20', 'any'],
  date: ['>= 2026-01-01', '2026-01-01 to 2026-03-31', 'any'],
  boolean: ['yes', 'no', 'any'],
}

const resultExamples: Record<OutputType, string[]> = {
  text: ['Some words'],
  number: ['1250.50'],
  date: ['2026-03-31'],
  boolean: ['yes', 'no'],
  person: ['ada@example.com', 'group:finance', 'manager', 'manager:2'],
  people: ['ada@example.com, group:finance'],
}

interface TableDialogProps {
  editing: TableEditing
  sample: SampleMatch
  start: Place
  onClose(): void
}

export function TableDialog({ editing, sample, start, onClose }: TableDialogProps): ReactNode {
  const { file } = useSession()
  const node = file.nodes[useScope().index] as WorkflowNode
  const grid = useGrid(editing, start)
  const marks = useMarks(editing.table)
  const { undo, redo } = useUndoing()
  const cells = useRef<HTMLTableElement>(null)
  const isCancelled = useRef(false)
  const [typed, setTyped] = useState<string>()
  const [isImporting, setImporting] = useState(false)
  const focusGrid = (): void => cells.current?.focus({ preventScroll: true })

  // Heard before the dialog does: in a cell, Escape takes back the typing and nothing besides.
  const isTyping = typed !== undefined
  useEffect(() => {
    if (!isTyping) return
    function cancel(event: globalThis.KeyboardEvent): void {
      if (event.key !== 'Escape') return
      event.preventDefault()
      event.stopPropagation()
      isCancelled.current = true
      flushSync(() => setTyped(undefined))
      cells.current?.focus({ preventScroll: true })
      isCancelled.current = false
    }
    addEventListener('keydown', cancel, { capture: true })
    return () => removeEventListener('keydown', cancel, { capture: true })
  }, [isTyping])
  const write: Grid['write'] = (place, text) => isCancelled.current || grid.write(place, text)

  function onKeyDown(event: KeyboardEvent): void {
    const key = event.key.toLowerCase()
    if (!(event.ctrlKey || event.metaKey) || !'zy'.includes(key) || isTyping) return
    event.preventDefault()
    const step = key === 'y' || event.shiftKey ? redo : undo
    step?.()
  }

  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={nameOf(node)}
      description={
        editing.table.mode === 'all'
          ? 'Every row that matches counts.'
          : 'Rows are tried from the top, and the first that matches counts.'
      }
      className="top-[3dvh] h-[94dvh] max-h-none max-w-7xl sm:top-[5dvh] sm:h-[90dvh] sm:max-h-none"
      bodyClassName="overflow-visible p-0"
    >
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it hears the keys of the controls inside */}
      <div className="flex h-full flex-col" onKeyDown={onKeyDown}>
        <Toolbar
          {...{ grid, undo, redo }}
          fileName={`${file.key}-${node.id}.csv`}
          onImport={() => setImporting(true)}
          onEdited={focusGrid}
        />
        <TableGrid ref={cells} grid={{ ...grid, write }} matches={sample.rows} {...{ marks, typed, setTyped }} />
        <div className="flex flex-wrap items-center gap-x-4 gap-y-2 px-5 py-3">
          <div className="grid min-w-0 flex-1 basis-80 grid-cols-1 gap-1 text-xs">
            <CellNote grid={grid} marks={marks} />
            <p className="flex gap-1.5 text-muted-foreground">
              {sample.rows.size > 0 && <CircleCheck aria-hidden className="mt-px size-3.5 shrink-0 text-success" />}
              {sample.summary}
            </p>
          </div>
          <div className="ml-auto flex flex-wrap items-center gap-1">
            <NextMark
              grid={grid}
              places={marks.wrong}
              label={counted(marks.wrong.length, 'error')}
              onGone={focusGrid}
            />
            <NextMark
              grid={grid}
              places={marks.dead}
              isWarning
              label={`${marks.dead.length} can never match`}
              onGone={focusGrid}
            />
            <Button variant="primary" className="ml-1" onClick={onClose}>
              Done
            </Button>
          </div>
        </div>
      </div>
      {isImporting && <ImportDialog editing={editing} onClose={() => setImporting(false)} />}
    </Dialog>
  )
}

/** The editor's own history, as far as it was made in here: anything else would change what cannot be seen. */
function useUndoing(): Undoing {
  const session = useSession()
  const history = useEditor((state) => state.history)
  const [atStart] = useState(history)
  const canUndo = history.present !== atStart.present && history.past.length > 0
  const canRedo = history.future.length > 0 && history.future[0] !== atStart.future[0]
  return { undo: canUndo ? () => session.undo() : undefined, redo: canRedo ? () => session.redo() : undefined }
}

/** What is wrong with the active cell or, if nothing is, what it can hold. */
function CellNote({ grid: { table, active }, marks }: { grid: Grid; marks: Marks }): ReactNode {
  const error = marks.errorAt(active.row, active.column) ?? marks.errorAt(active.row)
  const finding = error ? `Row ${active.row + 1}: ${error}` : marks.warningAt(active.row)
  const input = table.inputs[active.column]
  const examples = input
    ? conditionExamples[input.type]
    : resultExamples[table.outputs[active.column - table.inputs.length]?.type ?? 'text']
  return (
    <div className="flex min-h-5 flex-wrap items-center gap-x-1.5 gap-y-1">
      <p role="status" className="wrap-anywhere flex gap-1.5 empty:absolute">
        {finding && <FindingIcon isWarning={!error} className="mt-px" />}
        {finding}
      </p>
      {!finding && <span className="text-muted-foreground">Such as</span>}
      {!finding &&
        examples.map((example) => (
          <code key={example} className="rounded-sm border bg-muted px-1 [font-variant-ligatures:none]">
            {example}
          </code>
        ))}
    </div>
  )
}

interface NextMarkProps {
  grid: Grid
  places: Place[]
  label: string
  isWarning?: boolean
  onGone(): void
}

function NextMark({ grid, places, label, isWarning = false, onGone }: NextMarkProps): ReactNode {
  const { active } = grid
  const next = places.find(({ row, column }) => (row - active.row || column - active.column) > 0) ?? places[0]
  if (!next) return null
  return (
    <Button
      variant="ghost"
      size="sm"
      title="Go to the next"
      onClick={() => {
        grid.goTo(next)
        onGone()
      }}
    >
      <FindingIcon isWarning={isWarning} />
      {label}
    </Button>
  )
}
