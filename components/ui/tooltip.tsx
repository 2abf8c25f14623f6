'use client'

import { Tooltip as Primitive } from 'radix-ui'
import type { ReactNode } from 'react'

interface TooltipProps {
  /** With no content, no tooltip opens. */
  content: ReactNode
  shortcut?: string
  side?: 'top' | 'right' | 'bottom' | 'left'
  /** One element that takes focus. A tooltip does not name it: an icon button still needs its `aria-label`. */
  children: ReactNode
}

export function Tooltip({ content, shortcut, side = 'top', children }: TooltipProps): ReactNode {
  return (
    <Primitive.Root>
      <Primitive.Trigger asChild>{children}</Primitive.Trigger>
      {content && (
        <Primitive.Portal>
          <Primitive.Content
            side={side}
            sideOffset={6}
            collisionPadding={8}
            className="wrap-anywhere z-50 max-w-72 animate-fade-in rounded-md bg-foreground px-2 py-1 text-xs text-background shadow-md"
          >
            {content}
            {shortcut && <kbd className="ml-2 font-sans opacity-75">{shortcut}</kbd>}
          </Primitive.Content>
        </Primitive.Portal>
      )}
    </Primitive.Root>
  )
}
