'use client'

import { Tabs as Primitive } from 'radix-ui'
import type { ComponentProps, ReactNode } from 'react'
import { cn } from './cn'

export const Tabs = Primitive.Root
export const TabsContent = Primitive.Content

export function TabsList({ className, ...props }: ComponentProps<typeof Primitive.List>): ReactNode {
  return (
    <Primitive.List
      className={cn('flex shrink-0 flex-wrap gap-x-1 shadow-[inset_0_-1px_var(--border)]', className)}
      {...props}
    />
  )
}

export function TabsTrigger({ className, ...props }: ComponentProps<typeof Primitive.Trigger>): ReactNode {
  return (
    <Primitive.Trigger
      className={cn(
        'relative inline-flex h-9 shrink-0 items-center gap-1.5 rounded-md px-2.5 font-medium text-muted-foreground',
        'transition-colors hover:text-foreground focus-visible:-outline-offset-2 disabled:opacity-50 [&_svg]:size-3.5',
        'after:absolute after:inset-x-2.5 after:bottom-0 after:h-0.5 after:rounded-full',
        'aria-selected:text-foreground aria-selected:after:bg-foreground',
        className,
      )}
      {...props}
    />
  )
}
