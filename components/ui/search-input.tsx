'use client'

import { Search } from 'lucide-react'
import { type ReactNode, useEffect, useRef } from 'react'
import { cn } from './cn'
import { Input } from './input'

const PAUSE_MS = 250

interface SearchInputProps {
  label: string
  placeholder: string
  value: string
  /** Called when the typing pauses. */
  onSearch: (words: string) => void
  className?: string
}

export function SearchInput({ label, placeholder, value, onSearch, className }: SearchInputProps): ReactNode {
  const input = useRef<HTMLInputElement>(null)
  const pause = useRef<ReturnType<typeof setTimeout>>(undefined)

  useEffect(() => {
    if (input.current && input.current !== document.activeElement) input.current.value = value
  }, [value])
  useEffect(() => () => clearTimeout(pause.current), [])

  return (
    <div className={cn('relative', className)}>
      <Search aria-hidden className="absolute top-1/2 left-2.5 size-3.5 -translate-y-1/2 text-muted-foreground" />
      <Input
        ref={input}
        type="search"
        aria-label={label}
        placeholder={placeholder}
        defaultValue={value}
        maxLength={200}
        className="pl-8"
        onChange={({ target }) => {
          clearTimeout(pause.current)
          pause.current = setTimeout(() => onSearch(target.value), PAUSE_MS)
        }}
      />
    </div>
  )
}
