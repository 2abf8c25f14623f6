// What a test waits for, with the means to supply it.

import { FastForward, Wrench } from 'lucide-react'
import type { ReactNode } from 'react'
import { KindIcon } from '@/components/canvas/kind-look'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { describeDuration } from '@/lib/nodes/duration'
import type { CallNeed, Need, Waiting } from '@/lib/trial/needs'
import type { Rehearsal } from '@/lib/trial/rehearse'
import { useCommands } from '../state/use-commands'
import { AnswerInPlace, CallBackInPlace } from './answer-in-place'
import { CallInPlace } from './call-in-place'
import { useTrial, useTrialState } from './context'
import { MailInPlace } from './mail-in-place'

const headings: Record<Exclude<Need['type'], 'call'> | CallNeed['work']['type'], string> = {
  fix: 'is not ready',
  http: 'would make this call',
  query: 'would run this statement',
  mail: 'would send this mail',
  answer: 'waits for an answer',
  callback: 'waits for a callback',
  delay: 'waits for its time',
}

export function NeedCard({ need, run }: { need: Need; run: Rehearsal }): ReactNode {
  const isRunning = useTrialState((state) => state.isRunning)
  const { name, kind, iteration } = need.step
  const heading = headings[need.type === 'call' ? need.work.type : need.type]
  return (
    <fieldset
      aria-label={`${name} ${heading}`}
      disabled={isRunning}
      className="grid min-w-0 grid-cols-1 gap-2.5 rounded-lg border bg-surface p-3"
    >
      <p className="flex items-center gap-2">
        <KindIcon kind={kind} />
        <span className="wrap-anywhere min-w-0">
          <span className="font-medium">{name}</span> {heading}
          {iteration !== undefined && <span className="text-muted-foreground"> · iteration {iteration + 1}</span>}
        </span>
      </p>
      {'misfit' in need && need.misfit && (
        <Callout tone="warning">What was given here no longer fits. {need.misfit}</Callout>
      )}
      <Supply need={need} run={run} />
    </fieldset>
  )
}

function Supply({ need, run }: { need: Need; run: Rehearsal }): ReactNode {
  const { goTo } = useCommands()
  switch (need.type) {
    case 'fix':
      return (
        <div className="grid justify-items-start gap-2">
          <p className="wrap-anywhere">{need.problem.message}</p>
          <Button size="sm" onClick={() => goTo(need.problem)}>
            <Wrench />
            Go to the setting
          </Button>
        </div>
      )
    case 'call':
      return need.work.type === 'mail' ? (
        <MailInPlace need={need} mail={need.work} run={run} />
      ) : (
        <CallInPlace need={need} call={need.work} run={run} />
      )
    case 'answer':
      return <AnswerInPlace need={need} run={run} skip={<SkipAhead need={need} run={run} />} />
    case 'callback':
      return <CallBackInPlace need={need} run={run} skip={<SkipAhead need={need} run={run} />} />
    case 'delay':
      return (
        <div>
          <SkipAhead need={need} run={run} />
        </div>
      )
  }
}

const SECOND = 1000

function SkipAhead({ need, run }: { need: Need & Waiting; run: Rehearsal }): ReactNode {
  const trial = useTrial()
  if (need.dueAt === null) return null
  const wait = describeDuration(Math.ceil((need.dueAt - need.step.startedAt) / SECOND) * SECOND)
  return (
    <Button
      size="sm"
      variant={need.type === 'delay' ? 'primary' : 'ghost'}
      onClick={() => trial.reply(run, need, { type: 'elapse' })}
    >
      <FastForward />
      {need.type === 'delay' ? `Skip ${wait}` : `Let ${wait} pass`}
    </Button>
  )
}
