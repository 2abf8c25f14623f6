import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import { cn } from './cn'
import { type Tone, toneClasses } from './tone'

interface EmptyStateProps {
  icon: LucideIcon
  title: ReactNode
  /** One sentence. */
  description: ReactNode
  /** The next step. */
  action?: ReactNode
  tone?: Tone
  /** `h1` where the state is the whole page. */
  heading?: 'h1' | 'h2' | 'h3'
  className?: string
}

export function EmptyState({
  icon: Icon,
  title,
  description,
  action,
  tone = 'neutral',
  heading: Heading = 'h2',
  className,
}: EmptyStateProps): ReactNode {
  const { text, soft, border } = toneClasses[tone]
  return (
    <div className={cn('flex flex-col items-center justify-center px-6 py-14 text-center', className)}>
      <div className={cn('mb-4 grid size-10 place-items-center rounded-lg border', text, soft, border)}>
        <Icon aria-hidden strokeWidth={1.75} className="size-5" />
      </div>
      <Heading className="wrap-anywhere text-base font-medium">{title}</Heading>
      <p className="wrap-anywhere mt-1 max-w-sm text-balance text-muted-foreground">{description}</p>
      {action && <div className="mt-5 flex flex-wrap justify-center gap-2">{action}</div>}
    </div>
  )
}
