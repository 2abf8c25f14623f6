import type { ReactNode } from 'react'
import { cn } from './cn'

interface LogoProps {
  /** Leaves out the name, except for screen readers. */
  markOnly?: boolean
  className?: string
}

export function Logo({ markOnly = false, className }: LogoProps): ReactNode {
  return (
    <span className={cn('inline-flex items-center gap-2 text-base font-semibold tracking-tight', className)}>
      <svg aria-hidden="true" viewBox="0 0 24 24" className="size-[1.715em] shrink-0 text-primary-foreground">
        <rect width="24" height="24" rx="6" className="fill-primary" />
        <path
          d="M2.5 16H9c3.5 0 2.5-8 6-8h6.5"
          fill="none"
          stroke="currentColor"
          strokeWidth="1.5"
          strokeLinecap="round"
        />
        <circle cx="7" cy="16" r="2.4" fill="currentColor" />
        <circle cx="17" cy="8" r="2.4" fill="currentColor" />
      </svg>
      <span className={cn(markOnly && 'sr-only')}>Throughline</span>
    </span>
  )
}
