import { CircleCheck } from 'lucide-react'
import type { ReactNode } from 'react'
import { cn } from '@/components/ui/cn'
import { widthOf } from '@/lib/nodes/table/edits'
import { FindingIcon } from '../problems'
import { RESULTS_EDGE } from './grid-header'
import type { Marks } from './marks'
import { isIn } from './selection'
import type { Grid } from './use-grid'

export const ROW_HEIGHT = 32

interface GridRowProps {
  grid: Grid
  row: number
  marks: Marks
  isMatch: boolean
  /** The id of the active cell. */
  activeId: string
  /** What the active cell shows while it is typed in. */
  editor: ReactNode
}

export function GridRow({ grid, row, marks, isMatch, activeId, editor }: GridRowProps): ReactNode {
  const { table, active, block } = grid
  const [error, warning] = [marks.errorAt(row), marks.warningAt(row)]
  const note = error ?? warning ?? (isMatch ? 'Matches the sample' : undefined)
  const isBlock = block.rows * block.columns > 1
  return (
    <tr aria-rowindex={row + 2} style={{ height: ROW_HEIGHT }} className={cn(isMatch && 'bg-success-soft')}>
      <th
        scope="row"
        data-row={row}
        title={note}
        className={cn(
          'sticky left-0 z-10 border-r border-b bg-muted px-2 text-xs font-normal text-muted-foreground',
          isIn(block, { row, column: block.column }) && 'bg-accent font-medium text-foreground',
        )}
      >
        <span className="flex items-center">
          {(error || warning) && <FindingIcon isWarning={!error} />}
          {isMatch && <CircleCheck aria-hidden className="size-3.5 shrink-0 text-success" />}
          <span className="ml-auto">{row + 1}</span>
          {note && <span className="sr-only">. {note}</span>}
        </span>
      </th>
      {Array.from({ length: widthOf(table) }, (_, column) => {
        const text = table.rows[row]?.[column] ?? ''
        const isActive = active.row === row && active.column === column
        const isSelected = isIn(block, { row, column })
        const problem = marks.errorAt(row, column)
        return (
          // biome-ignore lint/a11y/useAriaPropsSupportedByRole: in a grid, a cell is a gridcell
          <td
            // biome-ignore lint/suspicious/noArrayIndexKey: a cell is its place
            key={column}
            id={isActive ? activeId : undefined}
            data-row={row}
            data-column={column}
            aria-selected={isSelected}
            aria-invalid={problem ? true : undefined}
            title={problem}
            className={cn(
              'relative cursor-cell truncate border-r border-b px-2.5',
              column === table.inputs.length && RESULTS_EDGE,
              warning && text && 'text-muted-foreground line-through',
              isSelected && isBlock && 'bg-primary-soft',
              problem && 'bg-danger-soft text-danger underline decoration-wavy underline-offset-4',
              isActive && 'outline-2 outline-control -outline-offset-2 group-focus-within/grid:outline-ring',
            )}
          >
            {text || (column < table.inputs.length && <span className="text-muted-foreground italic">any</span>)}
            {isActive && editor}
          </td>
        )
      })}
    </tr>
  )
}
