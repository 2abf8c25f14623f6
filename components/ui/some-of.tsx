'use client'

import type { ReactNode } from 'react'
import type { RowProblem } from '@/lib/sheet/sheet'
import { LongList } from './long-list'

interface SomeOfProps<Item> {
  label: string
  items: Item[]
  children: (item: Item) => ReactNode
}

/** A framed list that may be very long, and so grows as it is asked to. */
export function SomeOf<Item>({ label, items, children }: SomeOfProps<Item>): ReactNode {
  return (
    <div className="rounded-lg border">
      <LongList items={items}>
        {(shown) => (
          <ul aria-label={label} className="divide-y">
            {shown.map((item, index) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: the list is never rearranged
              <li key={index} className="wrap-anywhere flex items-baseline gap-3 px-3 py-2">
                {children(item)}
              </li>
            ))}
          </ul>
        )}
      </LongList>
    </div>
  )
}

export function RowNumber({ row }: { row: number }): ReactNode {
  return <span className="w-14 shrink-0 whitespace-nowrap text-xs text-muted-foreground tabular-nums">Row {row}</span>
}

export function RowProblems({ problems }: { problems: RowProblem[] }): ReactNode {
  return (
    <SomeOf label="Errors" items={problems}>
      {({ row, column, message }) => (
        <>
          <RowNumber row={row} />
          <span>
            {column && <span className="font-medium">{column}: </span>}
            {message}
          </span>
        </>
      )}
    </SomeOf>
  )
}
