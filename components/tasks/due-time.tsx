'use client'

import { AlarmClock, Clock } from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { Time, useClockTick } from '@/components/ui/time'
import { limits } from '@/lib/limits'

export function DueTime({ dueAt }: { dueAt: string | null }): ReactNode {
  const tick = useClockTick()
  if (!dueAt || tick === null) return null
  const left = Date.parse(dueAt) - Date.now()
  const isOverdue = left <= 0
  return (
    <Badge tone={isOverdue ? 'danger' : left <= limits.dueSoonMs ? 'warning' : 'neutral'}>
      {isOverdue ? <AlarmClock aria-hidden /> : <Clock aria-hidden />}
      {isOverdue ? 'Overdue, due' : 'Due'} <Time value={dueAt} />
    </Badge>
  )
}
