'use client'

import { Check, Search, X } from 'lucide-react'
import { type ComponentProps, type KeyboardEvent, type ReactNode, useId, useRef, useState } from 'react'
import type { Person } from '@/lib/nodes/kind'
import { usePeopleSearch } from '@/lib/queries/people'
import { Avatar } from './avatar'
import { Button } from './button'
import { cn } from './cn'
import { Input } from './input'
import { Popover, PopoverAnchor, PopoverContent } from './popover'

interface PersonPickerProps extends Omit<ComponentProps<'input'>, 'value' | 'defaultValue' | 'onChange'> {
  /** An email. Empty or null is nobody. */
  value: string | null | undefined
  /** Gets an empty email when the choice is cleared. */
  onChange: (email: string, person?: Person) => void
  /** Emails that are not offered. */
  exclude?: readonly string[]
}

/** Finds a colleague by name or email. Put it in a Field. With a `name`, a form reads the email from it. */
export function PersonPicker({
  value,
  onChange,
  exclude = [],
  name,
  className,
  onBlur,
  ...input
}: PersonPickerProps): ReactNode {
  const listId = useId()
  const box = useRef<HTMLDivElement>(null)
  const [isOpen, setOpen] = useState(false)
  const [typed, setTyped] = useState<string | null>(null)
  const [highlighted, setHighlighted] = useState(0)
  const [picked, setPicked] = useState<Person>()

  const email = value ?? ''
  const lookedUp = usePeopleSearch(email && picked?.email !== email ? email : null)
  const chosen = [picked, ...(lookedUp.data ?? [])].find((person) => person?.email === email.toLowerCase())
  const search = usePeopleSearch(isOpen ? (typed ?? '').trim() : null)
  const offered = (search.data ?? []).filter((person) => !exclude.includes(person.email))
  const isLocked = input.disabled || input.readOnly

  function close(): void {
    setOpen(false)
    setTyped(null)
    setHighlighted(0)
  }

  function choose(person?: Person): void {
    setPicked(person)
    onChange(person?.email ?? '', person)
    close()
  }

  function highlight(index: number): void {
    setHighlighted(index)
    document.getElementById(`${listId}-${index}`)?.scrollIntoView({ block: 'nearest' })
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key]
    if (step && !isLocked) {
      event.preventDefault()
      if (isOpen && offered.length > 0) highlight((highlighted + step + offered.length) % offered.length)
      setOpen(true)
    } else if (event.key === 'Enter' && isOpen) {
      event.preventDefault()
      // The list may still be that of fewer letters, whose first person is somebody else.
      if (offered[highlighted] && !search.isPlaceholderData) choose(offered[highlighted])
    }
  }

  /** An email that was typed in full counts as chosen, and an emptied box as nobody. */
  function leave(): void {
    const text = typed?.trim().toLowerCase()
    const person = offered.find((candidate) => candidate.email === text)
    if (person || (text === '' && email)) choose(person)
    else close()
  }

  return (
    <Popover open={isOpen} onOpenChange={close}>
      <PopoverAnchor ref={box} className={cn('relative min-w-0', className)}>
        <span aria-hidden className="pointer-events-none absolute inset-y-0 left-0 grid w-8 place-items-center">
          {email && typed === null ? (
            <Avatar name={chosen?.name ?? email} className="size-5 text-[9px]" />
          ) : (
            <Search className="size-3.5 text-muted-foreground" />
          )}
        </span>
        <Input
          role="combobox"
          aria-expanded={isOpen}
          aria-autocomplete="list"
          aria-controls={isOpen ? listId : undefined}
          aria-activedescendant={isOpen && offered[highlighted] ? `${listId}-${highlighted}` : undefined}
          autoComplete="off"
          spellCheck={false}
          placeholder="Search by name or email"
          title={email || undefined}
          {...input}
          className="truncate px-8"
          value={typed ?? chosen?.name ?? email}
          onChange={(event) => {
            setTyped(event.target.value)
            setHighlighted(0)
            setOpen(true)
          }}
          onFocus={(event) => event.target.select()}
          onClick={() => setOpen(!isLocked)}
          onKeyDown={onKeyDown}
          onBlur={(event) => {
            leave()
            onBlur?.(event)
          }}
        />
        {name && <input type="hidden" name={name} value={email} />}
        {email && !isLocked && (
          <Button
            variant="ghost"
            size="sm"
            iconOnly
            aria-label="Clear"
            className="absolute top-1/2 right-0.5 -translate-y-1/2"
            onClick={() => {
              choose()
              box.current?.querySelector('input')?.focus()
            }}
          >
            <X className="size-3.5" />
          </Button>
        )}
      </PopoverAnchor>
      <PopoverContent
        role="presentation"
        align="start"
        // At its full height it opens upwards where there is no room below.
        className="max-h-none w-(--radix-popover-trigger-width) min-w-60 p-0"
        onOpenAutoFocus={(event) => event.preventDefault()}
        onCloseAutoFocus={(event) => event.preventDefault()}
        onInteractOutside={(event) => box.current?.contains(event.target as Node) && event.preventDefault()}
        onMouseDown={(event) => event.preventDefault()}
        // A dialog around the picker locks scrolling everywhere but inside itself.
        onWheel={(event) => event.stopPropagation()}
        onTouchMove={(event) => event.stopPropagation()}
      >
        <div id={listId} role="listbox" aria-label="People" className="max-h-64 overflow-y-auto p-1 empty:hidden">
          {offered.map((person, index) => (
            // biome-ignore lint/a11y/useKeyWithClickEvents: the keyboard stays in the box above
            <div
              key={person.email}
              id={`${listId}-${index}`}
              role="option"
              tabIndex={-1}
              aria-selected={index === highlighted}
              className="flex cursor-pointer items-center gap-2 rounded-md px-2 py-1.5 aria-selected:bg-accent"
              onPointerMove={() => setHighlighted(index)}
              onClick={() => choose(person)}
            >
              <Avatar name={person.name} />
              <span className="min-w-0 flex-1">
                <span className="block truncate font-medium">{person.name}</span>
                <span className="block truncate text-xs text-muted-foreground">{person.email}</span>
              </span>
              {person.email === email && <Check aria-hidden className="size-4 shrink-0" />}
            </div>
          ))}
        </div>
        {offered.length === 0 && (
          <p role="status" className="px-3 py-2.5 text-muted-foreground">
            {search.error?.message ?? (search.isFetching ? 'Searching…' : 'Nobody has this name or email.')}
          </p>
        )}
      </PopoverContent>
    </Popover>
  )
}
