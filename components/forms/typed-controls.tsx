'use client'

// The controls whose text depends on where their user lives.
import { type ReactNode, type SyntheticEvent, useState } from 'react'
import { Input } from '@/components/ui/input'
import { describeValue } from '@/lib/nodes/fields'
import { numberAsTyped } from '@/lib/nodes/form/numbers'
import { isNumeric } from '@/lib/value'
import type { ControlProps } from './control'
import { isTyped, onLocalClock, readEntry } from './entries'
import { useRegion } from './viewer'

/** Plain text: a number input rounds, and drops the characters that it does not expect. */
export function NumberControl({ field, entry, enter }: ControlProps): ReactNode {
  const { locale } = useRegion()
  const [isTyping, setIsTyping] = useState(false)
  const { currency, min = -1 } = field
  const { value } = readEntry(field, entry)
  const typed = isTyped(entry) ? (entry.typed ?? '') : undefined
  const asRead = isNumeric(value) ? numberAsTyped(value, locale, currency) : undefined
  return (
    <div className="relative @md:max-w-56">
      <Input
        autoComplete="off"
        // A phone's decimal keypad has no minus.
        inputMode={min >= 0 ? 'decimal' : undefined}
        className={currency ? 'pr-11 tabular-nums' : 'tabular-nums'}
        value={(isTyping ? (typed ?? asRead) : (asRead ?? typed)) ?? ''}
        onChange={({ target: { value: text } }) => {
          setIsTyping(true)
          enter(() => ({ typed: text, locale }))
        }}
        onBlur={() => setIsTyping(false)}
      />
      {currency && (
        <span className="pointer-events-none absolute inset-y-0 right-2.5 flex items-center text-xs text-muted-foreground">
          {currency}
        </span>
      )}
    </div>
  )
}

export function DateControl({ field, path, entry, value, enter }: ControlProps): ReactNode {
  const { locale, timeZone } = useRegion()
  const isDay = field.type === 'date'
  const held = typeof entry === 'string' ? entry : ''
  const text = isTyped(entry) ? entry.typed : isDay ? held : onLocalClock(new Date(held))

  // Half a date changes no value, so the keys are watched too.
  function read({ currentTarget: control }: SyntheticEvent<HTMLInputElement>): void {
    const typed = control.validity.badInput ? null : control.value
    if (typed !== text) enter(() => ({ typed, locale }))
  }

  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
      <Input
        type={isDay ? 'date' : 'datetime-local'}
        max={isDay ? '9999-12-31' : '9999-12-31T23:59'}
        className="@md:max-w-56"
        value={text ?? ''}
        onChange={read}
        onKeyUp={read}
        onBlur={read}
      />
      {value && !path.includes('.') && (
        <span className="text-xs text-muted-foreground">{describeValue(field, value, locale, timeZone)}</span>
      )}
    </div>
  )
}
