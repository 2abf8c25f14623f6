// What the builders' lists of rows have in common.
import { X } from 'lucide-react'
import { type ReactNode, type RefObject, useRef } from 'react'
import { flushSync } from 'react-dom'
import { IconButton } from '../settings/list'

/** Gives a ref for the element around the rows, and a way to make a change and then focus a control of the last row. */
export function useLastRowFocus(): [RefObject<HTMLDivElement | null>, (change: () => void, selector: string) => void] {
  const list = useRef<HTMLDivElement>(null)
  function changeAndFocus(change: () => void, selector: string): void {
    flushSync(change)
    list.current?.querySelector<HTMLElement>(`:scope > fieldset:last-of-type ${selector}`)?.focus()
  }
  return [list, changeAndFocus]
}

export function Row({
  title,
  onRemove,
  children,
}: {
  title: string
  onRemove?(): void
  children: ReactNode
}): ReactNode {
  return (
    <fieldset aria-label={title} className="@container flex min-w-0 items-start gap-1">
      <div className="grid min-w-0 flex-1 grid-cols-1 gap-1.5">{children}</div>
      {onRemove && (
        <IconButton icon={X} label={`Remove ${title.toLowerCase()}`} className="mt-0.5" onClick={onRemove} />
      )}
    </fieldset>
  )
}
