import { type ReactNode, useState } from 'react'
import { Button } from '@/components/ui/button'
import { StatusIcon, shownStatusOf, statusLook } from '@/components/ui/status-badge'
import { nodeAround } from '@/lib/trial/course'
import type { Rehearsal } from '@/lib/trial/rehearse'
import type { TracedStep } from '@/lib/trial/trace'
import { useCommands } from '../state/use-commands'
import { useTrial, useTrialState } from './context'
import { gistOf } from './wording'

const ROWS_AT_ONCE = 100
const INDENT_PX = 14

/** The steps of a test, each under the loop, block or sub-workflow that it ran in. */
export function StepList({ run }: { run: Rehearsal }): ReactNode {
  const trial = useTrial()
  const { goTo } = useCommands()
  const chosenKey = useTrialState((state) => state.chosenKey)
  const [count, setCount] = useState(ROWS_AT_ONCE)
  const rows = inTreeOrder(run.steps)

  function choose(step: TracedStep): void {
    trial.store.setState({ chosenKey: step.key })
    goTo({ node: nodeAround(step, run) })
  }

  return (
    <ol aria-label="Steps of the test" className="p-1">
      {rows.slice(0, count).map(({ step, depth }) => (
        <li key={step.key}>
          <button
            type="button"
            aria-current={step.key === chosenKey}
            onClick={() => choose(step)}
            style={{ paddingLeft: 8 + depth * INDENT_PX }}
            className="flex h-7 w-full items-center gap-2 rounded-md pr-2 text-left hover:bg-accent focus-visible:-outline-offset-2 aria-[current=true]:bg-accent"
          >
            <StatusIcon status={step.status === 'running' ? 'waiting' : shownStatusOf(step)} className="size-3.5" />
            <span className="max-w-3/5 shrink-0 truncate font-medium">{step.name}</span>
            <span className="sr-only">{statusLook[shownStatusOf(step)].label}</span>
            {step.iteration !== undefined && (
              <span className="text-xs text-muted-foreground tabular-nums">#{step.iteration + 1}</span>
            )}
            <span className="truncate text-xs text-muted-foreground">{gistOf(step)}</span>
          </button>
        </li>
      ))}
      {rows.length > count && (
        <li>
          <Button size="sm" variant="ghost" className="w-full" onClick={() => setCount(count + ROWS_AT_ONCE)}>
            Show more of {rows.length - count} steps
          </Button>
        </li>
      )}
    </ol>
  )
}

function inTreeOrder(steps: TracedStep[]): { step: TracedStep; depth: number }[] {
  const children = new Map<number | undefined, TracedStep[]>()
  for (const step of steps) if (!children.get(step.parent)?.push(step)) children.set(step.parent, [step])
  const under = (parent: number | undefined, depth: number): { step: TracedStep; depth: number }[] =>
    (children.get(parent) ?? [])
      .toSorted((left, right) => (left.iteration ?? 0) - (right.iteration ?? 0))
      .flatMap((step) => [{ step, depth }, ...under(step.number, depth + 1)])
  return under(undefined, 0)
}
