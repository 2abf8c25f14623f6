'use client'

import { type ReactNode, useSyncExternalStore } from 'react'
import { cn } from './cn'
import { formatRelative } from './relative-time'

const TICK_MS = 15_000

function subscribeToClock(onTick: () => void): () => void {
  const timer = setInterval(onTick, TICK_MS)
  return () => clearInterval(timer)
}

/** Changes as time passes, so that what depends on the time is drawn again. Null on the server. */
export function useClockTick(): number | null {
  return useSyncExternalStore(
    subscribeToClock,
    () => Math.floor(Date.now() / TICK_MS),
    () => null,
  )
}

interface TimeProps {
  /** A date, an ISO string or milliseconds since 1970. */
  value: Date | string | number
  /** `absolute` shows the date and time of day. */
  format?: 'relative' | 'absolute'
  className?: string
}

/** Only the browser knows the viewer's locale and zone, so the server leaves room for the text and no more. */
export function Time({ value, format = 'relative', className }: TimeProps): ReactNode {
  const tick = useClockTick()
  const date = new Date(value)
  if (Number.isNaN(date.getTime())) return <span className={className}>{String(value)}</span>

  const iso = date.toISOString()
  if (tick === null) {
    return (
      <time dateTime={iso} className={cn('invisible whitespace-nowrap', className)}>
        {iso.slice(0, 10)}
      </time>
    )
  }
  return (
    <time
      dateTime={iso}
      title={date.toLocaleString(undefined, { dateStyle: 'full', timeStyle: 'long' })}
      className={cn('whitespace-nowrap tabular-nums', className)}
    >
      {format === 'relative'
        ? formatRelative(date.getTime(), Date.now())
        : date.toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}
    </time>
  )
}
