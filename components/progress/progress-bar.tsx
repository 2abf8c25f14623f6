import type { ReactNode } from 'react'
import { cn } from '@/components/ui/cn'
import { statusLook } from '@/components/ui/status-badge'
import { toneClasses } from '@/components/ui/tone'
import type { StepStatus } from '@/lib/engine'

interface ProgressBarProps {
  label: string
  value: number
  max: number
  /** Of the step that it measures. */
  status: StepStatus
}

export function ProgressBar({ label, value, max, status }: ProgressBarProps): ReactNode {
  const { tone } = statusLook[status === 'waiting' ? 'running' : status]
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={value}
      aria-valuemax={max}
      className={cn('h-1.5 min-w-12 flex-1 overflow-hidden rounded-full bg-accent', toneClasses[tone].text)}
    >
      <div className="h-full rounded-full bg-current transition-[width]" style={{ width: `${(100 * value) / max}%` }} />
    </div>
  )
}
