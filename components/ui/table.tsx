import type { ComponentProps, ReactNode } from 'react'
import { cn } from './cn'

/** Scrolls sideways when it does not fit. Put it in a Card for a frame. */
export function Table({ className, ...props }: ComponentProps<'table'>): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can scroll only what takes focus
    <div tabIndex={0} className="relative w-full overflow-x-auto rounded-[inherit]">
      <table className={cn('w-full text-left tabular-nums', className)} {...props} />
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
        'h-8 whitespace-nowrap px-3 text-xs font-medium text-muted-foreground first:pl-4 last:pr-4',
        className,
      )}
      {...props}
    />
  )
}

export function TableCell({ className, ...props }: ComponentProps<'td'>): ReactNode {
  return <td className={cn('h-10 px-3 py-1.5 first:pl-4 last:pr-4', className)} {...props} />
}
