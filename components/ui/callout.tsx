import { CircleAlert, CircleCheck, Info, OctagonAlert, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { cn } from './cn'
import { toneClasses } from './tone'

const icons = { info: Info, success: CircleCheck, warning: TriangleAlert, danger: CircleAlert, blocked: OctagonAlert }

interface CalloutProps {
  tone?: keyof typeof icons
  title?: ReactNode
  action?: ReactNode
  className?: string
  children?: ReactNode
}

export function Callout({ tone = 'info', title, action, className, children }: CalloutProps): ReactNode {
  const Icon = icons[tone]
  const { text, soft, border } = toneClasses[tone]
  return (
    <div
      role={tone === 'danger' ? 'alert' : 'status'}
      className={cn(
        'flex flex-wrap items-center gap-x-4 gap-y-2 rounded-lg border px-3 py-2.5',
        soft,
        border,
        className,
      )}
    >
      <div className="flex min-w-0 flex-1 basis-56 gap-2.5">
        <Icon aria-hidden className={cn('mt-0.5 size-4 shrink-0', text)} />
        <div className="wrap-anywhere min-w-0 flex-1 text-foreground">
          {title && <p className={cn('font-medium', text)}>{title}</p>}
          {children}
        </div>
      </div>
      {action && <div className="ml-6.5 flex flex-wrap items-center gap-2">{action}</div>}
    </div>
  )
}
