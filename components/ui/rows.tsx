// A list of things that each have a name and a second line. Unlike a table, it folds on a phone.
import type { LucideIcon } from 'lucide-react'
import Link from 'next/link'
import type { ComponentProps, ReactNode } from 'react'
import { cn } from './cn'
import { LinkProgress } from './link-progress'

export function Rows({ className, ...props }: ComponentProps<'ul'>): ReactNode {
  return <ul className={cn('divide-y overflow-hidden rounded-[inherit]', className)} {...props} />
}

export function Row({ className, ...props }: ComponentProps<'li'>): ReactNode {
  return (
    <li
      className={cn('relative flex items-center gap-x-3 gap-y-2 px-4 py-3 transition-colors hover:bg-muted', className)}
      {...props}
    />
  )
}

export function RowIcon({ icon: Icon, className }: { icon: LucideIcon; className?: string }): ReactNode {
  return (
    <span className={cn('grid size-8 shrink-0 place-items-center rounded-md border bg-muted', className)}>
      <Icon aria-hidden strokeWidth={1.75} className="size-4 text-muted-foreground" />
    </span>
  )
}

/** The name in a row, which makes the whole row a link. Other controls in the row need `relative`. */
export function RowLink({ className, children, ...props }: ComponentProps<typeof Link>): ReactNode {
  return (
    <Link
      prefetch={false}
      className={cn('block truncate rounded-sm font-medium after:absolute after:inset-0', className)}
      {...props}
    >
      {children}
      <LinkProgress />
    </Link>
  )
}
