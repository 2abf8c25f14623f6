'use client'

import { Check, Minus } from 'lucide-react'
import { Checkbox as Primitive } from 'radix-ui'
import type { ComponentProps, ReactNode } from 'react'
import { cn } from './cn'
import { useFieldControl } from './field'

export function Checkbox({ className, ...props }: ComponentProps<typeof Primitive.Root>): ReactNode {
  return (
    <Primitive.Root
      {...useFieldControl()}
      className={cn(
        'relative grid size-4 shrink-0 place-items-center rounded-sm border border-primary bg-primary',
        'text-primary-foreground transition-colors after:absolute after:-inset-1.5 disabled:opacity-50',
        'data-[state=unchecked]:border-control data-[state=unchecked]:bg-surface aria-invalid:border-danger!',
        className,
      )}
      {...props}
    >
      <Primitive.Indicator className="group">
        <Check aria-hidden strokeWidth={3} className="size-3 group-data-[state=indeterminate]:hidden" />
        <Minus aria-hidden strokeWidth={3} className="size-3 group-data-[state=checked]:hidden" />
      </Primitive.Indicator>
    </Primitive.Root>
  )
}
