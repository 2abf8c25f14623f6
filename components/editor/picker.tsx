import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from 'react'
import { cn } from '@/components/ui/cn'
import { Popover, PopoverContent, PopoverTrigger } from '@/components/ui/popover'

export interface Choice {
  group: string
  label: string
  /** Shown beside the label, and searched with it. */
  detail?: string
  /** A second line, in code. */
  below?: string
  /** Searched, but not shown. What matches only here is listed last. */
  keywords?: string
  icon?: ReactNode
  mono?: boolean
  /** Why it cannot be chosen. */
  refusal?: string
  pick(): void
}

interface PickerProps {
  label: string
  placeholder: string
  /** Asked only while the picker is open. */
  choices(search: string): Choice[]
  /** For choices that the server finds. It gets null when the list closes. */
  onSearch?(search: string | null): void
  isLoading?: boolean
}

const SHOWN_AT_ONCE = 80

/** A button that opens a searchable list. The pick is made once the list has closed, so it may move the focus. */
export function Picker({
  children,
  className,
  ...list
}: PickerProps & { className?: string; children: ReactNode }): ReactNode {
  const [open, setOpen] = useState(false)
  const picked = useRef<Choice>(undefined)
  return (
    <Popover open={open} onOpenChange={setOpen}>
      <PopoverTrigger asChild>{children}</PopoverTrigger>
      <PopoverContent
        aria-label={list.label}
        align="end"
        className={cn('w-80 p-0', className)}
        onCloseAutoFocus={() => {
          const choice = picked.current
          picked.current = undefined
          if (choice) queueMicrotask(choice.pick)
        }}
      >
        <ChoiceList
          {...list}
          onPick={(choice) => {
            picked.current = choice
            setOpen(false)
          }}
        />
      </PopoverContent>
    </Popover>
  )
}

export function ChoiceList({
  label,
  placeholder,
  choices,
  onSearch,
  isLoading,
  onPick,
}: PickerProps & { onPick(choice: Choice): void }): ReactNode {
  const id = useId()
  const [search, setSearch] = useState('')
  const [active, setActive] = useState(0)
  const sought = search.trim().toLowerCase()
  const all = choices(search.trim())
  const isNamed = (choice: Choice): boolean => `${choice.label} ${choice.detail ?? ''}`.toLowerCase().includes(sought)
  const found = [
    ...all.filter(isNamed),
    ...all.filter((choice) => !isNamed(choice) && choice.keywords?.toLowerCase().includes(sought)),
  ]
  const shown = found.slice(0, SHOWN_AT_ONCE)

  useEffect(() => {
    onSearch?.(sought)
    return () => onSearch?.(null)
  }, [onSearch, sought])

  function pick(choice: Choice | undefined): void {
    if (choice && !choice.refusal) onPick(choice)
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (!['Enter', 'ArrowDown', 'ArrowUp'].includes(event.key)) return
    event.preventDefault()
    if (event.key === 'Enter') {
      pick(shown[active])
    } else if (shown.length > 0) {
      const next = (active + (event.key === 'ArrowDown' ? 1 : shown.length - 1)) % shown.length
      setActive(next)
      document.getElementById(`${id}-${next}`)?.scrollIntoView({ block: 'nearest' })
    }
  }

  return (
    <>
      <input
        role="combobox"
        aria-label={placeholder}
        aria-expanded
        aria-controls={id}
        aria-activedescendant={shown[active] && `${id}-${active}`}
        autoComplete="off"
        placeholder={placeholder}
        value={search}
        onChange={({ target }) => {
          setSearch(target.value)
          setActive(0)
        }}
        onKeyDown={onKeyDown}
        className="h-9 w-full border-b px-3 outline-none placeholder:text-muted-foreground pointer-coarse:text-lg"
      />
      <div id={id} role="listbox" aria-label={label} className="max-h-80 overflow-y-auto p-1 empty:hidden">
        {shown.map((choice, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: rows hold no state, and two may read the same
          <div key={index} role="presentation">
            {choice.group !== shown[index - 1]?.group && (
              <div aria-hidden className="px-2 pt-2 pb-1 text-xs font-medium text-muted-foreground">
                {choice.group}
              </div>
            )}
            <button
              type="button"
              role="option"
              id={`${id}-${index}`}
              tabIndex={-1}
              aria-selected={index === active}
              aria-disabled={choice.refusal !== undefined}
              onPointerMove={() => setActive(index)}
              onClick={() => pick(choice)}
              className="flex min-h-8 w-full items-center gap-2 rounded-md px-2 py-1 text-left aria-disabled:cursor-not-allowed aria-disabled:text-muted-foreground aria-selected:bg-accent"
            >
              {choice.icon}
              <span className="min-w-0 flex-auto">
                <span className={cn('block truncate', choice.mono && 'font-mono text-xs')}>{choice.label}</span>
                {choice.below && <code className="block truncate text-xs text-muted-foreground">{choice.below}</code>}
                {choice.refusal && <span className="block text-xs">{choice.refusal}</span>}
              </span>
              {!choice.refusal && (
                <span className="max-w-1/2 truncate text-xs text-muted-foreground">{choice.detail}</span>
              )}
            </button>
          </div>
        ))}
      </div>
      {found.length === 0 && <p className="p-3 text-muted-foreground">{isLoading ? 'Loading…' : 'Nothing matches.'}</p>}
      {found.length > shown.length && (
        <p className="border-t px-3 py-2 text-xs text-muted-foreground">
          Type to search {found.length - shown.length} more.
        </p>
      )}
    </>
  )
}
