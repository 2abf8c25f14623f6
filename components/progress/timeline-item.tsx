import type { ComponentProps, ReactNode } from 'react'
import { cn } from '@/components/ui/cn'

interface TimelineItemProps extends ComponentProps<'li'> {
  marker: ReactNode
}

/** A marker on the line, with its content beside it. The content may hold a timeline of its own. */
export function TimelineItem({ marker, className, children, ...props }: TimelineItemProps): ReactNode {
  return (
    <li
      className={cn(
        'relative flex gap-3 rounded-lg p-2 transition-colors',
        'before:absolute before:top-11 before:-bottom-1 before:left-6 before:z-10 before:w-px before:bg-input last:before:hidden',
        className,
      )}
      {...props}
    >
      <span className="mt-0.5 grid size-8 shrink-0 *:size-full">{marker}</span>
      <div className="grid min-w-0 flex-1 grid-cols-1 content-start gap-2 pb-0.5">{children}</div>
    </li>
  )
}
