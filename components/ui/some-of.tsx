'use client'

import { type ReactNode, useState } from 'react'
import type { RowProblem } from '@/lib/sheet/sheet'
import { Button } from './button'

const AT_ONCE = 50

interface SomeOfProps<Item> {
  label: string
  items: Item[]
  children: (item: Item) => ReactNode
}

/** A framed list that may be very long, and so grows as it is asked to. */
export function SomeOf<Item>({ label, items, children }: SomeOfProps<Item>): ReactNode {
  const [shown, setShown] = useState(AT_ONCE)
  return (
    <div className="rounded-lg border">
      <ul aria-label={label} className="divide-y">
        {items.slice(0, shown).map((item, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the list is never rearranged
          <li key={index} className="wrap-anywhere flex items-baseline gap-3 px-3 py-2">
            {children(item)}
          </li>
        ))}
      </ul>
      {items.length > shown && (
        <Button variant="ghost" className="w-full rounded-t-none border-t-border" onClick={() => setShown(shown * 4)}>
          Show more of {items.length.toLocaleString('en')}
        </Button>
      )}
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
