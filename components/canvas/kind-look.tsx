import { GitFork, type LucideIcon, Merge, Puzzle } from 'lucide-react'
import type { ReactNode } from 'react'
import { cn } from '@/components/ui/cn'
import type { Family } from '@/lib/nodes/kind'
import { own } from '@/lib/value'
import { looks } from './kind-looks.generated'

// A hue stands for a family of kinds. Red, amber and green are left to statuses.
const hues: Record<Family, string> = {
  boundary: 'bg-slate-500/15 text-slate-700 dark:bg-slate-400/20 dark:text-slate-200',
  people: 'bg-fuchsia-500/12 text-fuchsia-700 dark:bg-fuchsia-400/15 dark:text-fuchsia-300',
  outside: 'bg-sky-500/15 text-sky-700 dark:bg-sky-400/15 dark:text-sky-300',
  data: 'bg-teal-500/15 text-teal-700 dark:bg-teal-400/15 dark:text-teal-300',
  flow: 'bg-violet-500/12 text-violet-700 dark:bg-violet-400/15 dark:text-violet-300',
}

/** Lucide draws these for a flow that goes up. */
const UPSIDE_DOWN: LucideIcon[] = [GitFork, Merge]

/** The kind's icon on a tinted tile. `className` sizes the tile, and the icon follows. */
export function KindIcon({ kind, className }: { kind: string; className?: string }): ReactNode {
  const look = own(looks, kind)
  const Icon = look?.icon ?? Puzzle
  const colour = cn(
    look ? hues[look.family] : 'bg-accent text-muted-foreground',
    UPSIDE_DOWN.includes(Icon) && '*:rotate-180',
  )
  return (
    <span aria-hidden className={cn('inline-grid size-6 shrink-0 place-items-center rounded-md', colour, className)}>
      <Icon className="size-[58%]" />
    </span>
  )
}
