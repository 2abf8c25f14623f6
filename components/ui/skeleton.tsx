import type { ReactNode } from 'react'
import { cn } from './cn'

export function Skeleton({ className }: { className?: string }): ReactNode {
  return <div aria-hidden className={cn('h-4 animate-pulse rounded-md bg-accent', className)} />
}

const titleWidths = ['w-2/5', 'w-1/4', 'w-1/3']

export function ListSkeleton({ rows = 6, className }: { rows?: number; className?: string }): ReactNode {
  const positions = Array.from({ length: rows }, (_, position) => position)
  return (
    <div role="status" aria-label="Loading" className={cn('divide-y', className)}>
      {positions.map((position) => (
        <div key={position} className="flex h-10 items-center gap-3 px-4">
          <Skeleton className="size-4 rounded-full" />
          <Skeleton className={cn('h-3', titleWidths[position % titleWidths.length])} />
          <Skeleton className="ml-auto h-3 w-16" />
        </div>
      ))}
    </div>
  )
}
