import { ChevronRight } from 'lucide-react'
import Link from 'next/link'
import type { ComponentProps, ReactNode } from 'react'
import { cn } from './cn'

const widths = { narrow: 'max-w-2xl', default: 'max-w-5xl', wide: 'max-w-7xl', full: 'max-w-none' }

interface PageProps extends ComponentProps<'div'> {
  /** `narrow` for a form, `default` for a list, `wide` for columns side by side. */
  width?: keyof typeof widths
}

/** A centred column that spaces its children evenly. */
export function Page({ width = 'default', className, ...props }: PageProps): ReactNode {
  return (
    <div
      className={cn('mx-auto flex w-full flex-col gap-5 px-4 py-5 md:px-8 md:py-8', widths[width], className)}
      {...props}
    />
  )
}

interface Crumb {
  label: string
  href?: string
}

interface PageHeaderProps {
  title: ReactNode
  description?: ReactNode
  /** The pages above this one. */
  breadcrumb?: readonly Crumb[]
  /** Beside the title, such as a StatusBadge. */
  badge?: ReactNode
  actions?: ReactNode
  className?: string
}

export function PageHeader({ title, description, breadcrumb, badge, actions, className }: PageHeaderProps): ReactNode {
  return (
    <header className={cn('grid grid-cols-1 gap-2', className)}>
      {breadcrumb && <Breadcrumb crumbs={breadcrumb} />}
      <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3">
        <div className="wrap-anywhere min-w-0 flex-1 basis-64">
          <div className="flex min-h-8 flex-wrap items-center gap-x-3 gap-y-1">
            <h1 className="text-xl font-semibold tracking-tight">{title}</h1>
            {badge}
          </div>
          {description && <div className={cn('text-muted-foreground', badge && 'mt-1')}>{description}</div>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </div>
    </header>
  )
}

function Breadcrumb({ crumbs }: { crumbs: readonly Crumb[] }): ReactNode {
  return (
    <nav aria-label="Breadcrumb">
      <ol className="flex flex-wrap items-center gap-1 text-muted-foreground">
        {crumbs.map(({ label, href }, index) => (
          <li key={href ?? label} className="flex min-w-0 items-center gap-1">
            {index > 0 && <ChevronRight aria-hidden className="size-3 shrink-0" />}
            {href ? (
              <Link href={href} className="truncate rounded-sm transition-colors hover:text-foreground">
                {label}
              </Link>
            ) : (
              <span className="truncate">{label}</span>
            )}
          </li>
        ))}
      </ol>
    </nav>
  )
}
