'use client'

import { type ReactNode, useState } from 'react'
import { Button } from './button'

const AT_ONCE = 50

interface LongListProps<Item> {
  items: Item[]
  children: (shown: Item[]) => ReactNode
}

/** Draws the start of a list that is all in memory, and more as it is asked to. Put it in a frame, such as a Card. */
export function LongList<Item>({ items, children }: LongListProps<Item>): ReactNode {
  const [shown, setShown] = useState(AT_ONCE)
  return (
    <>
      {children(items.slice(0, shown))}
      {items.length > shown && (
        <div className="grid justify-items-center border-t p-2">
          <Button variant="ghost" onClick={() => setShown(shown * 4)}>
            Show more of {items.length.toLocaleString('en')}
          </Button>
        </div>
      )}
    </>
  )
}
