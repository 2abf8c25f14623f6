import type { ComponentProps, ReactNode } from 'react'
import { cn } from './cn'

/** Has no padding of its own, so a table or a list can reach its edges. */
export function Card({ className, ...props }: ComponentProps<'div'>): ReactNode {
  return (
    <div
      className={cn('min-w-0 rounded-lg border bg-surface text-surface-foreground shadow-xs', className)}
      {...props}
    />
  )
}

interface CardHeaderProps {
  title: ReactNode
  description?: ReactNode
  actions?: ReactNode
  className?: string
}

export function CardHeader({ title, description, actions, className }: CardHeaderProps): ReactNode {
  return (
    <div className={cn('flex flex-wrap items-center justify-between gap-x-4 gap-y-2 border-b px-4 py-3', className)}>
      <div className="wrap-anywhere min-w-0 flex-1 basis-40">
        <h2 className="text-base font-medium">{title}</h2>
        {description && <p className="text-muted-foreground">{description}</p>}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
    </div>
  )
}

export function CardContent({ className, ...props }: ComponentProps<'div'>): ReactNode {
  return <div className={cn('p-4', className)} {...props} />
}

export function CardFooter({ className, ...props }: ComponentProps<'div'>): ReactNode {
  return (
    <div className={cn('flex flex-wrap items-center justify-end gap-2 border-t px-4 py-3', className)} {...props} />
  )
}
