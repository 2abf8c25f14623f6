import type { ReactNode } from 'react'
import { cn } from './cn'

/** Text that a machine wrote, or that one will read. */
export function CodeBlock({ className, children }: { className?: string; children: string }): ReactNode {
  return (
    <pre
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can scroll only what takes focus
      tabIndex={0}
      className={cn(
        'wrap-anywhere max-h-56 min-w-0 overflow-y-auto whitespace-pre-wrap rounded-md border bg-muted px-2.5 py-2 font-mono text-xs leading-5',
        className,
      )}
    >
      {children}
    </pre>
  )
}
