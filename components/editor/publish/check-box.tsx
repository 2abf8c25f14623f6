import type { UseQueryResult } from '@tanstack/react-query'
import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { Spinner } from '@/components/ui/spinner'
import { toneClasses } from '@/components/ui/tone'

const icons = { success: CircleCheck, warning: TriangleAlert, danger: CircleAlert, neutral: Info }

interface CheckBoxProps {
  name: string
  /** With none, the check is still under way. */
  tone?: keyof typeof icons
  title: string
  detail?: string
  action?: ReactNode
  /** Rows of a list. */
  children?: ReactNode[]
}

/** One of the things that are looked at before a publish. */
export function CheckBox({ name, tone, title, detail, action, children = [] }: CheckBoxProps): ReactNode {
  const Icon = tone && icons[tone]
  return (
    <section aria-label={name} className="rounded-lg border">
      <div role="status" className="flex items-start gap-2.5 px-3 py-2.5">
        {Icon ? (
          <Icon aria-hidden className={cn('mt-0.5 size-4 shrink-0', toneClasses[tone].text)} />
        ) : (
          <Spinner className="mt-0.5 size-4" />
        )}
        <div className="wrap-anywhere min-w-0 flex-1">
          <h3 className={tone ? 'font-medium' : 'text-muted-foreground'}>{title}</h3>
          {detail && <p className="text-xs text-muted-foreground">{detail}</p>}
        </div>
        {action}
      </div>
      {children.length > 0 && <ul className="divide-y border-t">{children}</ul>}
    </section>
  )
}

export function Pending({ name, query, label }: { name: string; query: UseQueryResult; label: string }): ReactNode {
  if (!query.error) return <CheckBox name={name} title={label} />
  const retry = (
    <Button size="sm" loading={query.isFetching} onClick={() => query.refetch()}>
      Try again
    </Button>
  )
  return (
    <CheckBox name={name} tone="warning" title={`${name}: not checked`} detail={query.error.message} action={retry} />
  )
}
