'use client'

import { ChevronDown } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'
import { cn } from './cn'
import { useFieldControl } from './field'
import { controlClasses } from './styles'

/** A native select with `<option>` children. `className` sizes the box around it. */
export function Select({ className, ...props }: ComponentProps<'select'>): ReactNode {
  return (
    <span className={cn('relative block min-w-0', className)}>
      <select
        {...useFieldControl()}
        className={cn(controlClasses, 'block h-8 appearance-none truncate pr-8 pointer-coarse:h-10')}
        {...props}
      />
      <ChevronDown
        aria-hidden
        className="pointer-events-none absolute top-1/2 right-2.5 size-3.5 -translate-y-1/2 text-muted-foreground"
      />
    </span>
  )
}
