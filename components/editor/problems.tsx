import { CircleAlert, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { cn } from '@/components/ui/cn'
import type { CheckReport, Problem } from '@/lib/checks'

export type Finding = Problem & { isWarning: boolean }

const LISTED_AT_ONCE = 100

/** Problems first. */
export function findingsOf({ problems, warnings }: CheckReport): Finding[] {
  return [
    ...problems.map((problem) => ({ ...problem, isWarning: false })),
    ...warnings.map((warning) => ({ ...warning, isWarning: true })),
  ]
}

export function FindingIcon({ isWarning, className }: { isWarning: boolean; className?: string }): ReactNode {
  const Icon = isWarning ? TriangleAlert : CircleAlert
  return <Icon aria-hidden className={cn('size-3.5 shrink-0', isWarning ? 'text-warning' : 'text-danger', className)} />
}

export function FindingList({ findings, onPick }: { findings: Finding[]; onPick(finding: Finding): void }): ReactNode {
  return (
    <ul className="p-1">
      {findings.slice(0, LISTED_AT_ONCE).map((finding) => (
        <li key={`${finding.node} ${finding.message}`}>
          <button
            type="button"
            onClick={() => onPick(finding)}
            className="wrap-anywhere flex w-full gap-2 rounded-md px-2 py-1.5 text-left hover:bg-accent focus-visible:-outline-offset-2"
          >
            <FindingIcon isWarning={finding.isWarning} className="mt-0.75" />
            <span className="sr-only">{finding.isWarning ? 'Warning:' : 'Problem:'}</span>
            {finding.message}
          </button>
        </li>
      ))}
      {findings.length > LISTED_AT_ONCE && (
        <li className="px-2 py-1.5 text-muted-foreground">And {findings.length - LISTED_AT_ONCE} more.</li>
      )}
    </ul>
  )
}
