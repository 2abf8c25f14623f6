import { Pin, Play } from 'lucide-react'
import type { ReactNode } from 'react'
import { portLabel } from '@/components/canvas/node-card'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { JsonView } from '@/components/ui/json-view'
import { Select } from '@/components/ui/select'
import { StatusBadge, shownStatusOf, statusLook } from '@/components/ui/status-badge'
import type { Need } from '@/lib/trial/needs'
import { withStepsUnder } from '@/lib/trial/trace'
import { own } from '@/lib/value'
import type { Pin as PinnedResult } from '@/lib/workflow/file'
import { keyOf } from '@/lib/workflow/keys'
import { closeWidePanel } from '../panel/use-panel-width'
import { useEditor } from '../state/context'
import { usePaletteCommand } from '../state/use-palette-command'
import { useTrial, useTrialState } from './context'
import { Hindrances } from './hindrances'
import { NeedCard } from './need-card'
import { pictureOf, type Visits } from './picture'
import { PinControls } from './pin-controls'
import { StepResult } from './step-result'
import { sampleAt } from './use-sample'

const VISITS_LISTED = 200

/** What the node gave in the test, its pin, and the buttons that try it. `compact` suits the narrow panel. */
export function OutputPane({ index, compact }: { index: number; compact?: boolean }): ReactNode {
  const trial = useTrial()
  const node = useEditor(({ history }) => history.present.file.nodes[index])
  const id = node?.id ?? ''
  const visits = useTrialState((state) => pictureOf(state).visits.get(keyOf(id)))
  const isRunning = useTrialState((state) => state.isRunning)
  const isOpen = useTrialState((state) => state.isOpen)
  const pin = useTrialState(({ source, recording }) => (source ? own(recording.pins, id) : node?.pin))
  const isTrigger = node?.kind === 'trigger'

  function runStep(): void {
    if (!isTrigger) {
      void trial.runStep({ node: id, data: sampleAt(trial.session.file, trial.state, id).data })
      return
    }
    closeWidePanel()
    trial.open()
  }
  usePaletteCommand({ id: 'run-step', label: 'Run this step', group: 'Test', icon: Play, run: runStep })

  if (!node) return null
  const step = visits?.shown
  const isSolo = visits !== undefined && visits.run !== trial.state.run
  // Beside the narrow panel, the test's own panel asks for what the whole run needs.
  const needs = visits && (isSolo || !compact || !isOpen) ? needsAt(visits) : []

  return (
    <section
      aria-label="Output"
      className={cn('grid min-w-0 grid-cols-1 content-start gap-3', compact && '-mx-4 border-t px-4 pt-4')}
    >
      <div className="flex flex-wrap items-center gap-1">
        {compact && <h3 className="mr-auto font-medium">Output</h3>}
        <Button size="sm" loading={isRunning} onClick={runStep} className={cn(compact ? 'order-last' : 'mr-auto')}>
          <Play />
          {isTrigger ? 'Test' : 'Run step'}
        </Button>
        <PinControls index={index} node={node} pin={pin} step={step} />
      </div>
      {!isOpen && <Hindrances />}
      {visits && (isSolo || !pin || isTrigger) && (
        <>
          <VisitLine visits={visits} isSolo={isSolo} />
          {needs.slice(0, 1).map((need) => (
            <NeedCard key={need.step.key} need={need} run={visits.run} />
          ))}
          <StepResult step={visits.shown} run={visits.run} />
        </>
      )}
      {pin && <PinnedOutput pin={pin} isTrigger={isTrigger} />}
      {!visits && !pin && (
        <p className="text-muted-foreground">
          {isTrigger
            ? 'Test the workflow to give it an input.'
            : 'Run this step on the data coming in, or test the whole workflow.'}
        </p>
      )}
    </section>
  )
}

function needsAt({ run, shown }: Visits): Need[] {
  const own = new Set(withStepsUnder(shown, run.steps))
  return run.needs.filter(({ step }) => own.has(step))
}

function VisitLine({ visits: { steps, shown }, isSolo }: { visits: Visits; isSolo: boolean }): ReactNode {
  const trial = useTrial()
  const ports = shown.ports.filter((port) => port !== 'out')
  const listed = steps.filter((step, place) => place < VISITS_LISTED || step === shown)
  return (
    <div className="flex flex-wrap items-center gap-2 text-muted-foreground">
      <StatusBadge status={shown.status === 'running' ? 'waiting' : shownStatusOf(shown)} />
      {ports.length > 0 && shownStatusOf(shown) === shown.status && (
        <span>by {ports.map(portLabel).join(' and ')}</span>
      )}
      {isSolo && <span>Run by itself</span>}
      {steps.length > 1 && (
        <Select
          aria-label="Visit"
          className="ml-auto"
          value={shown.key}
          onChange={({ target }) => trial.store.setState({ chosenKey: target.value })}
        >
          {listed.map((step) => (
            <option key={step.key} value={step.key}>
              {steps.indexOf(step) + 1} of {steps.length}
              {shownStatusOf(step) !== 'completed' && ` · ${statusLook[shownStatusOf(step)].label}`}
            </option>
          ))}
        </Select>
      )}
    </div>
  )
}

function PinnedOutput({ pin: { output, port }, isTrigger }: { pin: PinnedResult; isTrigger: boolean }): ReactNode {
  return (
    <>
      <p className="flex flex-wrap items-center gap-2 text-muted-foreground">
        <Badge tone="info">
          <Pin aria-hidden />
          Pinned
        </Badge>
        {isTrigger
          ? 'Tests start with these values.'
          : `Tests do not run this node${port ? `, and leave by ${portLabel(port)}` : ''}.`}
      </p>
      {output !== undefined && <JsonView value={output} />}
    </>
  )
}
