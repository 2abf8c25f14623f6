import type { ReactNode } from 'react'
import { Time } from '@/components/ui/time'

/** At the end of a task's row of buttons. */
export function DueTime({ dueAt }: { dueAt: string | null }): ReactNode {
  if (!dueAt) return null
  return (
    <span className="ml-auto text-xs text-muted-foreground">
      Due <Time value={dueAt} format="absolute" />
    </span>
  )
}
