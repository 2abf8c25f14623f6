'use client'

import Link from 'next/link'
import { usePathname } from 'next/navigation'
import type { ReactNode } from 'react'
import { cn } from '@/components/ui/cn'
import { LinkProgress } from '@/components/ui/link-progress'
import { Tooltip } from '@/components/ui/tooltip'
import { useAbilities } from './abilities'
import { destinationsFor, isWithin, type ShellCounts } from './navigation'

interface NavLinksProps {
  counts: ShellCounts
  /** Icons alone, with the labels as tooltips. */
  folded?: boolean
  onNavigate?: () => void
}

export function NavLinks({ counts, folded = false, onNavigate }: NavLinksProps): ReactNode {
  const can = useAbilities()
  const pathname = usePathname()
  return (
    <nav aria-label="Main">
      <ul className="grid gap-0.5">
        {destinationsFor(can).map(({ label, href, icon: Icon, count }) => (
          <li key={href}>
            <Tooltip content={folded ? label : undefined} side="right">
              <Link
                href={href}
                onClick={onNavigate}
                aria-current={isWithin(pathname, href) ? 'page' : undefined}
                className={cn(
                  'relative flex h-8 items-center gap-2.5 rounded-md px-2 font-medium text-muted-foreground',
                  'transition-colors hover:bg-accent/60 hover:text-foreground focus-visible:outline-offset-0',
                  'aria-[current]:bg-accent aria-[current]:text-foreground pointer-coarse:h-10',
                )}
              >
                <Icon aria-hidden strokeWidth={1.75} className="size-4 shrink-0" />
                <span className={cn(folded && 'sr-only')}>{label}</span>
                {count && <Count amount={counts[count]} urgent={count === 'blocked'} folded={folded} />}
                <LinkProgress />
              </Link>
            </Tooltip>
          </li>
        ))}
      </ul>
    </nav>
  )
}

function Count({ amount, urgent, folded }: { amount: number; urgent: boolean; folded: boolean }): ReactNode {
  if (amount === 0) return null
  return (
    <span
      className={cn(
        'rounded-full text-center text-[11px] font-semibold leading-4.5 tabular-nums',
        urgent ? 'bg-blocked text-blocked-foreground' : 'bg-primary text-primary-foreground',
        folded ? 'absolute top-1 right-1 size-2 ring-2 ring-sidebar' : 'ml-auto min-w-4.5 px-1.5',
      )}
    >
      <span className={cn(folded && 'sr-only')}>{amount > 99 ? '99+' : amount}</span>
    </span>
  )
}
