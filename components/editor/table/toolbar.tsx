import { ArrowDown, ArrowUp, Download, Plus, Redo2, Trash2, Undo2, Upload } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { download } from '@/components/ui/download'
import { limits } from '@/lib/limits'
import { headingsOf } from '@/lib/nodes/table/config'
import { addColumn } from '@/lib/nodes/table/edits'
import { writeCsv } from '@/lib/sheet/write-csv'
import { AddButton, IconButton } from '../settings/list'
import { nouns } from './columns'
import type { Grid } from './use-grid'

export interface Undoing {
  undo: (() => void) | undefined
  redo: (() => void) | undefined
}

interface ToolbarProps extends Undoing {
  grid: Grid
  fileName: string
  onImport(): void
  /** Gives the keys back to the grid. */
  onEdited(): void
}

export function Toolbar({ grid, undo, redo, fileName, onImport, onEdited }: ToolbarProps): ReactNode {
  const { table, block } = grid
  const rows = block.rows > 1 ? `${block.rows} rows` : 'row'
  const doing = (edit?: () => void) => (): void => {
    edit?.()
    onEdited()
  }
  const exportCsv = (): void => download(fileName, writeCsv([headingsOf(table), ...table.rows]), 'text/csv')
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-2 px-5 pb-3 *:flex *:items-center *:gap-1">
      <div>
        <Button size="sm" disabled={table.rows.length >= limits.table.rows} onClick={doing(grid.addRow)}>
          <Plus />
          Add row
        </Button>
        <IconButton
          icon={ArrowUp}
          label={`Move ${rows} up`}
          disabled={block.row === 0}
          onClick={doing(() => grid.moveRows(-1))}
        />
        <IconButton
          icon={ArrowDown}
          label={`Move ${rows} down`}
          disabled={block.row + block.rows >= table.rows.length}
          onClick={doing(() => grid.moveRows(1))}
        />
        <IconButton icon={Trash2} label={`Remove ${rows}`} onClick={doing(grid.removeRows)} />
      </div>
      <div>
        <IconButton icon={Undo2} label="Undo" disabled={!undo} onClick={doing(undo)} />
        <IconButton icon={Redo2} label="Redo" disabled={!redo} onClick={doing(redo)} />
      </div>
      <div>
        {(['inputs', 'outputs'] as const).map((side) => (
          <AddButton
            key={side}
            aria-label={`Add ${nouns[side].toLowerCase()}`}
            disabled={table[side].length >= limits.table.columns}
            onClick={() => grid.change(addColumn(table, side))}
          >
            {nouns[side]}
          </AddButton>
        ))}
      </div>
      <div className="ml-auto">
        <Button size="sm" onClick={onImport}>
          <Upload />
          <span className="max-sm:sr-only">Import</span>
        </Button>
        <Button size="sm" onClick={exportCsv}>
          <Download />
          <span className="max-sm:sr-only">Export</span>
        </Button>
      </div>
    </div>
  )
}
