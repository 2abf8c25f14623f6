import { FlaskConical, PencilLine, RotateCcw, X } from 'lucide-react'
import { type ReactNode, useEffect } from 'react'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Spinner } from '@/components/ui/spinner'
import { StatusBadge } from '@/components/ui/status-badge'
import { Tooltip } from '@/components/ui/tooltip'
import type { Rehearsal } from '@/lib/trial/rehearse'
import { usePaletteCommand } from '../state/use-palette-command'
import { useTrial, useTrialState } from './context'
import { Hindrances } from './hindrances'
import { LoadRequestDialog } from './load-request-dialog'
import { RunOutcome } from './run-outcome'
import { SaveScenarioDialog, ScenariosDialog } from './scenarios'
import { StepList } from './step-list'
import { TestInput } from './test-input'
import { useRoomForPanel } from './use-room-for-panel'

export function TestButton(): ReactNode {
  const trial = useTrial()
  const isOpen = useTrialState((state) => state.isOpen)
  const label = isOpen ? 'Close the test' : 'Test the workflow'
  usePaletteCommand({
    id: 'test',
    label,
    group: 'Test',
    icon: FlaskConical,
    shortcut: 'Mod+Enter',
    run: () => trial.toggle(),
  })
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const isInOwnWorld = event.target instanceof Element && event.target.closest('[role$=dialog], .monaco-editor')
      if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey) || isInOwnWorld) return
      event.preventDefault()
      trial.toggle()
    }
    addEventListener('keydown', onKeyDown)
    return () => removeEventListener('keydown', onKeyDown)
  }, [trial])

  return (
    <Button aria-pressed={isOpen} className="aria-pressed:bg-accent" onClick={() => trial.toggle()}>
      <FlaskConical />
      <span className="max-sm:sr-only">Test</span>
    </Button>
  )
}

/** It lies under the canvas, which shows the path. */
export function TestPanel(): ReactNode {
  return useTrialState((state) => state.isOpen) && <OpenPanel />
}

function OpenPanel(): ReactNode {
  useRoomForPanel()
  const run = useTrialState((state) => state.run)
  const isStarted = useTrialState((state) => state.isStarted)
  const isHindered = useTrialState(({ obstacles, failure }) => obstacles.length > 0 || failure !== null)
  return (
    <section
      aria-label="Test"
      data-panel
      className="@container flex h-72 max-h-[55%] shrink-0 flex-col border-t bg-surface"
    >
      <Toolbar run={run} />
      <div className="flex min-h-0 flex-1 @max-lg:flex-col-reverse @max-lg:justify-end @max-lg:overflow-y-auto">
        {run && run.steps.length > 0 && (
          <div className="shrink-0 @max-lg:border-t @lg:w-2/5 @lg:overflow-y-auto @lg:border-r">
            <StepList run={run} />
          </div>
        )}
        <div
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can scroll only what takes focus
          tabIndex={0}
          className="grid min-w-0 grid-cols-1 content-start gap-3 p-3 focus-visible:-outline-offset-2 @lg:flex-1 @lg:overflow-y-auto"
        >
          <Hindrances />
          {!isStarted && !isHindered && <TestInput />}
          {run && !isHindered && <RunOutcome run={run} />}
        </div>
      </div>
    </section>
  )
}

function Toolbar({ run }: { run: Rehearsal | null }): ReactNode {
  const trial = useTrial()
  const isRunning = useTrialState((state) => state.isRunning)
  const source = useTrialState((state) => state.source)
  const hasRun = run !== null && run.steps.length > 0
  return (
    <div className="flex h-10 shrink-0 items-center gap-1 border-b pr-1.5 pl-3">
      <h2 className="mr-1 font-semibold">Test</h2>
      <div role="status" aria-label="State of the test" className="flex min-w-0 items-center gap-1.5">
        {hasRun && (
          <StatusBadge
            status={run.status === 'running' ? 'waiting' : run.status}
            overridden={run.closing?.override !== undefined}
          />
        )}
        {isRunning && <Spinner className="size-3.5" />}
      </div>
      {source && (
        <Badge tone="info" className="min-w-0 shrink pr-0.5">
          <span className="truncate">{source.scenario?.name ?? `Request #${source.request?.number}`}</span>
          <button
            type="button"
            aria-label="Put this data aside"
            className="rounded-sm p-0.5"
            onClick={() => trial.unload()}
          >
            <X />
          </button>
        </Badge>
      )}
      <div className="ml-auto flex items-center">
        {run && (
          <>
            <Tooltip content="Change the input">
              <Button
                size="sm"
                variant="ghost"
                iconOnly
                aria-label="Change the input"
                onClick={() => trial.editInput()}
              >
                <PencilLine className="size-3.5" />
              </Button>
            </Tooltip>
            <Tooltip content="Start again, with every answer and reply forgotten">
              <Button size="sm" variant="ghost" iconOnly aria-label="Start again" onClick={() => trial.restart()}>
                <RotateCcw className="size-3.5" />
              </Button>
            </Tooltip>
          </>
        )}
        {hasRun && <SaveScenarioDialog run={run} />}
        <ScenariosDialog />
        <LoadRequestDialog />
        <Button size="sm" variant="ghost" iconOnly aria-label="Close the test" onClick={() => trial.close()}>
          <X />
        </Button>
      </div>
    </div>
  )
}
