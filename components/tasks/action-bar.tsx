import type { ReactNode } from 'react'

/** Stays in view under a long task. Whatever holds the task sets `--gutter` to its padding. */
export function ActionBar({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="sticky bottom-0 z-10 -mx-(--gutter) -mb-(--gutter) flex flex-wrap gap-2 rounded-b-lg border-t bg-surface px-(--gutter) py-3 max-sm:*:flex-auto max-sm:*:px-2">
      {children}
    </div>
  )
}
