import { LoaderCircle } from 'lucide-react'
import type { ReactNode } from 'react'
import { cn } from './cn'

interface SpinnerProps {
  /** Read out by screen readers. Leave it out where text beside the spinner says the same. */
  label?: string
  className?: string
}

export function Spinner({ label, className }: SpinnerProps): ReactNode {
  const icon = <LoaderCircle aria-hidden className={cn('size-4 shrink-0 animate-spin', className)} />
  if (!label) return icon
  return (
    <span role="status" className="inline-flex">
      {icon}
      <span className="sr-only">{label}</span>
    </span>
  )
}
