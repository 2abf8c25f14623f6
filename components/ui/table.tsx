import type { ComponentProps, ReactNode } from 'react'
import { cn } from './cn'

interface TableProps extends ComponentProps<'table'> {
  /** Where it is narrow, each row becomes a block, in which a cell with a `label` shows that above its value. */
  folds?: boolean
}

/** Scrolls sideways when it does not fit, unless it folds. Put it in a Card for a frame. */
export function Table({ folds, className, ...props }: TableProps): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can scroll only what takes focus
    <div tabIndex={0} className="@container relative w-full overflow-x-auto rounded-[inherit]">
      <table data-folds={folds || undefined} className={cn('w-full text-left tabular-nums', className)} {...props} />
    </div>
  )
}

export function TableHeader({ className, ...props }: ComponentProps<'thead'>): ReactNode {
  return <thead className={cn('border-b', className)} {...props} />
}

export function TableBody({ className, ...props }: ComponentProps<'tbody'>): ReactNode {
  return <tbody className={cn('divide-y *:hover:bg-muted', className)} {...props} />
}

/** Positioned, so a link with `after:absolute after:inset-0` makes the whole row clickable. */
export function TableRow({ className, ...props }: ComponentProps<'tr'>): ReactNode {
  return <tr className={cn('relative transition-colors', className)} {...props} />
}

export function TableHead({ className, ...props }: ComponentProps<'th'>): ReactNode {
  return (
    <th
      scope="col"
      className={cn(
        'h-8 max-w-48 truncate px-3 text-xs font-medium text-muted-foreground first:pl-4 last:pr-4',
        className,
      )}
      {...props}
    />
  )
}

/** A long text is cut short, so that it cannot push the other columns out of view. */
export function TableCell({ label, className, ...props }: ComponentProps<'td'> & { label?: string }): ReactNode {
  return (
    <td
      data-label={label}
      className={cn('h-10 max-w-64 truncate px-3 py-1.5 first:pl-4 last:pr-4', className)}
      {...props}
    />
  )
}
