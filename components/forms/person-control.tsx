'use client'

import { type KeyboardEvent, type ReactNode, useId, useState } from 'react'
import { cn } from '@/components/ui/cn'
import { Input } from '@/components/ui/input'
import { Popover, PopoverAnchor, PopoverContent } from '@/components/ui/popover'
import type { Person } from '@/lib/nodes/kind'
import { usePeopleMatching } from '@/lib/queries/forms'
import type { ControlProps } from './control'
import { usePersonName } from './form-values'

const keepFocus = (event: { preventDefault(): void }): void => event.preventDefault()

/** Holds an email address, and finds it by any part of a name. */
export function PersonControl({ entry, enter }: ControlProps): ReactNode {
  const listId = useId()
  const text = typeof entry === 'string' ? entry : ''
  const [isOpen, setIsOpen] = useState(false)
  const [place, setPlace] = useState(0)
  const {
    data: people = [],
    isFetching,
    isPlaceholderData,
    error,
  } = usePeopleMatching(isOpen ? text.trim() : undefined)
  const name = usePersonName(text)
  const active = isOpen && !isPlaceholderData ? people[place] : undefined

  function choose({ email }: Person): void {
    enter(() => email)
    setIsOpen(false)
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key]
    if (step) {
      event.preventDefault()
      const next = isOpen && people.length > 0 ? (place + step + people.length) % people.length : 0
      setPlace(next)
      setIsOpen(true)
      document.getElementById(`${listId}-${next}`)?.scrollIntoView({ block: 'nearest' })
    } else if (event.key === 'Enter' && isOpen) {
      event.preventDefault()
      if (active) choose(active)
    }
  }

  return (
    <Popover open={isOpen} onOpenChange={setIsOpen}>
      <PopoverAnchor asChild>
        <Input
          role="combobox"
          aria-expanded={isOpen}
          aria-controls={isOpen ? listId : undefined}
          aria-autocomplete="list"
          aria-activedescendant={active && `${listId}-${place}`}
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
          placeholder="Search by name or email"
          value={text}
          onChange={({ target: { value } }) => {
            enter(() => value)
            setPlace(0)
            setIsOpen(true)
          }}
          onClick={() => setIsOpen(true)}
          onBlur={() => setIsOpen(false)}
          onKeyDown={onKeyDown}
        />
      </PopoverAnchor>
      {name && <p className="text-xs text-muted-foreground">{name}</p>}
      <PopoverContent
        id={listId}
        role="listbox"
        aria-label="People"
        align="start"
        className="max-h-64 w-(--radix-popover-trigger-width) min-w-64 p-1"
        onOpenAutoFocus={keepFocus}
        onCloseAutoFocus={keepFocus}
        onMouseDown={keepFocus}
      >
        {people.map((person, index) => (
          <button
            key={person.id}
            id={`${listId}-${index}`}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={index === place}
            onClick={() => choose(person)}
            className={cn(
              'flex h-8 w-full items-center gap-2 rounded-md px-2 text-left hover:bg-accent pointer-coarse:h-10',
              index === place && 'bg-accent',
            )}
          >
            <span className="truncate">{person.name}</span>
            <span className="truncate text-xs text-muted-foreground">{person.email}</span>
          </button>
        ))}
        {people.length === 0 && (
          <p className="px-2 py-1.5 text-muted-foreground">
            {isFetching ? 'Searching…' : (error?.message ?? 'Nobody matches.')}
          </p>
        )}
      </PopoverContent>
    </Popover>
  )
}
