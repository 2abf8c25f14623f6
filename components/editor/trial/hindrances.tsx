import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { FindingList } from '../problems'
import { useCommands } from '../state/use-commands'
import { useTrial, useTrialState } from './context'

/** Why the test could not run, if it could not. */
export function Hindrances(): ReactNode {
  const trial = useTrial()
  const { goTo } = useCommands()
  const obstacles = useTrialState((state) => state.obstacles)
  const failure = useTrialState((state) => state.failure)

  if (failure) {
    const retry = (
      <Button size="sm" onClick={() => trial.rerun()}>
        Try again
      </Button>
    )
    return (
      <Callout tone="danger" title="The test could not run" action={retry}>
        {failure}
      </Callout>
    )
  }
  if (obstacles.length === 0) return null
  return (
    <div role="status" className="rounded-lg border">
      <p className="border-b px-3 py-2 font-medium">A test cannot run until this is fixed</p>
      <FindingList findings={obstacles.map((problem) => ({ ...problem, isWarning: false }))} onPick={goTo} />
    </div>
  )
}
