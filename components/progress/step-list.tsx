'use client'

import { ChevronsUp, CornerUpLeft, ListTree, type LucideIcon, RotateCw } from 'lucide-react'
import { Fragment, type ReactNode, useState } from 'react'
import { Button } from '@/components/ui/button'
import { limits } from '@/lib/limits'
import { AllStepsSheet } from './all-steps-sheet'
import { type Entry, isCall, isOpen, lineageOf, type Scope, tryOf } from './entries'
import { IterationPicker } from './iteration-picker'
import { passesOf } from './passes'
import { StepItem } from './step-item'
import type { PathView } from './use-path-view'

interface StepListProps {
  view: PathView
  scope: Scope
  label: string
  empty: string
  /** A last item. */
  children?: ReactNode
}

export function StepList({ view, scope, label, empty, children }: StepListProps): ReactNode {
  const { entries, earlier } = scope
  const [latest, setLatest] = useState<number>(limits.timelineStepsAtOnce)
  const chosen = lineageOf(view.tree.byId.get(view.chosenStep))
  const shown = entries.filter(
    (entry, index) => index >= entries.length - latest || isOpen(entry.step) || chosen.includes(entry),
  )
  const total = earlier.reduce((sum, { count }) => sum + count, entries.length)
  const passes = passesOf(scope, view.progress.sentBack)
  const wasRetried = entries.some((entry) => tryOf(entry) > 1)

  if (total === 0 && !children) return <p className="px-4 py-3 text-muted-foreground">{empty}</p>
  return (
    <>
      {shown.length < total && (
        <div className="flex flex-wrap items-center gap-x-1 border-b py-1.5 pr-2 pl-4 text-xs text-muted-foreground">
          <span className="mr-auto">
            The latest {shown.length} of {total} steps
          </span>
          {shown.length < entries.length && (
            <Button variant="ghost" size="sm" onClick={() => setLatest(latest + limits.timelineStepsAtOnce)}>
              <ChevronsUp />
              Show earlier
            </Button>
          )}
          {earlier.length > 0 && <AllStepsSheet request={view.progress.request.id} />}
        </div>
      )}
      <ol aria-label={label} className="@container p-2 [li_&]:p-1">
        {shown.map((entry, index) => {
          const before = shown[index - 1]
          const startsTry = wasRetried && (!before || tryOf(before) !== tryOf(entry))
          const pass = passes.get(entry)
          return (
            <Fragment key={entry.step.id}>
              {startsTry && <Divider icon={RotateCw}>Try {tryOf(entry)}</Divider>}
              {pass && (
                <Divider icon={CornerUpLeft}>
                  Pass {pass.number} · sent back by {pass.sentBackBy}
                </Divider>
              )}
              <StepItem view={view} entry={entry}>
                <Inside view={view} entry={entry} />
              </StepItem>
            </Fragment>
          )
        })}
        {children}
      </ol>
    </>
  )
}

function Divider({ icon: Icon, children }: { icon: LucideIcon; children: ReactNode }): ReactNode {
  return (
    <li className="flex items-center gap-3 p-2 text-xs font-medium text-muted-foreground">
      <Icon aria-hidden className="mx-2 size-4 shrink-0" />
      <span className="wrap-anywhere min-w-0">{children}</span>
      <span className="h-px min-w-4 flex-1 bg-border" />
    </li>
  )
}

/** The steps under a loop, sync block or sub-workflow. */
function Inside({ view, entry }: { view: PathView; entry: Entry }): ReactNode {
  const { step, inside } = entry
  const unfolded = view.progress.unfolded[step.id]
  const hasInside = step.iterations !== null || step.kind === 'sync' || isCall(step)
  if (!hasInside) return null
  if (step.iterations?.started === 0)
    return <p className="text-xs text-muted-foreground">There was nothing to repeat.</p>
  if (!unfolded) {
    return (
      <Button size="sm" className="w-fit" onClick={() => view.pick(step.id, null)}>
        <ListTree />
        Show its steps
      </Button>
    )
  }
  const [first] = inside.entries
  if (!first && !step.iterations) return null

  return (
    // Where room runs short, a level is no longer indented.
    <div className="relative z-20 @max-md:-ml-11 rounded-lg border bg-surface">
      {step.iterations && (
        <IterationPicker
          loop={step}
          iterations={step.iterations}
          unfolded={{ ...unfolded, iteration: view.picks[step.id] ?? unfolded.iteration }}
          hasMoreFailures={view.progress.hasMoreFailures}
          onPick={(iteration) => view.pick(step.id, iteration)}
        />
      )}
      {/* So that a loop never moves on from under somebody who is filling in a form. */}
      <div onFocusCapture={() => first && view.hold(first)}>
        <StepList view={view} scope={inside} label={`Inside ${step.name}`} empty="No step ran here." />
      </div>
    </div>
  )
}
