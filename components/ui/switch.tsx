'use client'

import { Switch as Primitive } from 'radix-ui'
import type { ComponentProps, ReactNode } from 'react'
import { cn } from './cn'
import { useFieldControl } from './field'

export function Switch({ className, ...props }: ComponentProps<typeof Primitive.Root>): ReactNode {
  return (
    <Primitive.Root
      {...useFieldControl()}
      className={cn(
        'relative inline-flex h-4.5 w-8 shrink-0 items-center rounded-full bg-control p-0.5 transition-colors',
        'after:absolute after:-inset-1.5 disabled:opacity-50 data-[state=checked]:bg-primary',
        className,
      )}
      {...props}
    >
      <Primitive.Thumb className="size-3.5 rounded-full bg-primary-foreground shadow-xs transition-transform data-[state=checked]:translate-x-3.5" />
    </Primitive.Root>
  )
}
