// What somebody who opens a request has to know first.
import { ArrowDown } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { NewerVersionNotice } from '@/components/repair/move-dialog'
import { StepRepairs } from '@/components/repair/step-repairs'
import { OrphanButtons } from '@/components/tasks/reassign-dialog'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Time } from '@/components/ui/time'
import type { Override } from '@/lib/engine'
import { limits } from '@/lib/limits'
import type { Blueprint, LocatedBlock } from '@/lib/server/services/requests/views'
import { HIDDEN_NAME, HIDDEN_NODE } from '@/lib/workflow/veil'
import { History } from './history'
import { StepError } from './step-error'
import { describeTrail, formatCount } from './trail'
import type { PathView } from './use-path-view'

const overrideCauses: Record<Override['reason'], string> = {
  loop_protection: 'It came back too many times to',
  step_budget: 'It had used up all its steps on reaching',
}

interface NoticesProps {
  view: PathView
  blueprint: Blueprint
}

export function Notices({ view, blueprint }: NoticesProps): ReactNode {
  const { request, queuePlace, notes, blocked, waitingForMe, can } = view.progress
  const { override, error } = request
  const nodeName = (id: string): string =>
    blueprint.nodes.find((node) => node.id === id)?.name ?? (id === HIDDEN_NODE ? HIDDEN_NAME : id)
  const stoppedInSubworkflow = notes.find(({ kind, step }) => kind === 'stopped' && step === null)?.text

  return (
    <>
      {queuePlace !== null && (
        <Callout title={queuePlace === 1 ? 'Next in the queue' : `Number ${formatCount(queuePlace)} in the queue`}>
          This workflow runs only so many requests at once. This one starts by itself when its turn comes.
          <p className="mt-1 text-xs">
            Waiting since <Time value={request.createdAt} format="absolute" />. An author can publish a higher limit.
          </p>
        </Callout>
      )}
      {request.isWithdrawing && !request.closedAt && (
        <Callout title="This request is being withdrawn">
          Its tasks are closed. It ends once its clean-up has run.
          <div className="mt-1.5">
            <History notes={notes.filter(({ kind }) => kind === 'withdrawn')} />
          </div>
        </Callout>
      )}
      {override && (
        <Callout tone="warning" title="This request did not finish its work">
          {overrideCauses[override.reason]} “{stoppedInSubworkflow ?? nodeName(override.node)}”, so loop protection
          stopped it. Its open steps were cancelled, and it has no result.
        </Callout>
      )}
      {request.status === 'failed' && error && (
        <Callout tone="danger" title={`Failed at “${nodeName(error.node)}”`}>
          <StepError error={error} can={can} />
        </Callout>
      )}
      <FirstFew items={blocked} noun="blocked steps">
        {(located) => <BlockedNotice key={located.step.id} view={view} located={located} />}
      </FirstFew>
      {blocked.length > 0 && can.move && <NewerVersionNotice request={request} />}
      {/* At the top level, a task is in plain sight already. */}
      <FirstFew items={waitingForMe.filter(({ under }) => under.length > 0)} noun="tasks">
        {(located) => (
          <Callout
            key={located.step.id}
            title={`“${located.step.name}” is waiting for you`}
            className="px-4"
            action={<GoButton onClick={() => view.goTo(located)}>Go to task</GoButton>}
          >
            In {describeTrail(located.under)}
          </Callout>
        )}
      </FirstFew>
    </>
  )
}

function BlockedNotice({ view, located }: { view: PathView; located: LocatedBlock }): ReactNode {
  const { request, can, tasks } = view.progress
  const { step, under } = located
  const orphans = tasks.filter((task) => task.step === step.id && task.status === 'orphaned')
  return (
    <Callout tone="blocked" title={`“${step.name}” is blocked`} className="p-4">
      {under.length > 0 && (
        <div className="mb-1 flex flex-wrap items-center justify-between gap-2">
          <p className="font-medium">In {describeTrail(under)}</p>
          <GoButton onClick={() => view.goTo(located)}>Go to step</GoButton>
        </div>
      )}
      {step.error && <StepError error={step.error} can={can} />}
      <p className="mt-1.5 text-xs">
        Since <Time value={step.changedAt} format="absolute" />
      </p>
      {can.repair && orphans.length > 0 && (
        <div className="mt-3 grid grid-cols-1 justify-items-start gap-1.5">
          <OrphanButtons tasks={orphans} />
          <p className="text-xs">Reassigning keeps the answers given so far. A retry asks everybody again.</p>
        </div>
      )}
      {can.repair ? (
        <StepRepairs request={request} located={located} seesData={can.seeStepData} />
      ) : (
        <p className="mt-1 text-muted-foreground">
          Nothing is lost. An operator can{' '}
          {orphans.length > 0 ? 'give the task to somebody else' : 'retry or skip this step'}.
        </p>
      )}
    </Callout>
  )
}

function GoButton({ onClick, children }: { onClick: () => void; children: ReactNode }): ReactNode {
  return (
    <Button onClick={onClick}>
      <ArrowDown />
      {children}
    </Button>
  )
}

interface FirstFewProps<Item> {
  items: Item[]
  noun: string
  children: (item: Item) => ReactNode
}

/** A loop can raise many notices at once, which would push the timeline off the screen. */
function FirstFew<Item>({ items, noun, children }: FirstFewProps<Item>): ReactNode {
  const [showsAll, setShowsAll] = useState(false)
  const shown = showsAll ? items : items.slice(0, limits.noticesAtOnce)
  return (
    <>
      {shown.map(children)}
      {shown.length < items.length && (
        <Button variant="ghost" className="-my-3" onClick={() => setShowsAll(true)}>
          Show more {noun} ({items.length - shown.length})
        </Button>
      )}
    </>
  )
}
