import { ChevronDown } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { cn } from '@/components/ui/cn'
import { Popover, PopoverContent, PopoverTrigger } from '@/components/ui/popover'
import { headingsOf } from '@/lib/nodes/table/config'
import type { Side } from '@/lib/nodes/table/edits'
import { ColumnFields, ColumnTools, nouns, typeLabels } from './columns'
import type { TableEditing } from './use-table'

export const RESULTS_EDGE = 'border-l-2 border-l-control'

export function GridHeader({ editing }: { editing: TableEditing }): ReactNode {
  return (
    <thead className="sticky top-0 z-20">
      <tr aria-rowindex={1} className="h-12">
        <th scope="col" className="sticky left-0 z-10 w-16 border-r border-b bg-muted">
          <span className="sr-only">Row</span>
        </th>
        {(['inputs', 'outputs'] as const).flatMap((side) =>
          editing.table[side].map((_, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a column is its place, and its name changes as it is typed
            <Heading key={`${side} ${index}`} editing={editing} side={side} index={index} />
          )),
        )}
      </tr>
    </thead>
  )
}

function Heading(column: { editing: TableEditing; side: Side; index: number }): ReactNode {
  const { editing, side, index } = column
  const [isOpen, setOpen] = useState(false)
  const { table } = editing
  const isResult = side === 'outputs'
  const heading = headingsOf(table)[isResult ? table.inputs.length + index : index]
  const details = [
    typeLabels[table[side][index]?.type ?? 'text'],
    !isResult && (table.inputs[index]?.value || 'no value yet'),
  ]
  return (
    <th scope="col" className={cn('border-r border-b bg-muted p-0', isResult && index === 0 && RESULTS_EDGE)}>
      <Popover open={isOpen} onOpenChange={setOpen}>
        <PopoverTrigger className="flex h-12 w-full items-center gap-1 px-2.5 text-left -outline-offset-2 hover:bg-accent">
          <span className="min-w-0 flex-1">
            <span className="block truncate font-medium">
              <span className="font-normal text-muted-foreground">{index > 0 ? 'and' : isResult ? 'Then' : 'If'}</span>{' '}
              {heading}
            </span>
            <span className="block truncate text-xs font-normal text-muted-foreground">
              {details.filter(Boolean).join(' · ')}
            </span>
          </span>
          <ChevronDown aria-hidden className="size-3.5 shrink-0 text-muted-foreground" />
        </PopoverTrigger>
        <PopoverContent aria-label={`Column ${heading}`} align="start" className="grid w-88 grid-cols-1 gap-3">
          <ColumnFields {...column} />
          <div className="-mb-1 flex h-9 items-center border-t pt-2">
            <span className="mr-auto text-xs text-muted-foreground">
              {nouns[side]} {index + 1}
            </span>
            <ColumnTools {...column} isAcross onDone={() => setOpen(false)} />
          </div>
        </PopoverContent>
      </Popover>
    </th>
  )
}
