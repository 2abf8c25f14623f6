import cronstrue from 'cronstrue'
import { type ReactNode, useId, useMemo } from 'react'
import { Callout } from '@/components/ui/callout'
import { useClockTick } from '@/components/ui/time'
import type { PreviewData } from '@/lib/expression/preview'
import { objectOf } from '@/lib/expression/shape'
import { limits } from '@/lib/limits'
import { TICK, tickAsJson } from '@/lib/nodes/schedule/input'
import { scheduleSchema } from '@/lib/nodes/schedule/schema'
import { type Timing, ticksAfter } from '@/lib/nodes/schedule/ticks'
import { toCron } from '@/lib/nodes/schedule/when'
import type { Json } from '@/lib/value'
import { readAt, type SettingPath } from '@/lib/workflow/setting-path'
import { GivenData } from '../data/data-context'
import { ObjectSetting } from '../formula/object-setting'
import { ChoiceSetting, NumberSetting, TextSetting, upTo } from '../settings/controls'
import { ListSetting } from '../settings/list'
import { textOf } from '../settings/scope'
import { useEditor } from '../state/context'
import { Arrivals } from './arrivals'

const catchUps = { once: 'Run the latest one', none: 'Skip them', all: 'Run each of them' }

export function Schedules(): ReactNode {
  const { startsBy, state } = useEditor(({ summary }) => summary)
  const isLive = startsBy.includes('schedule')
  const blank = { when: 'every weekday at 9:00', timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone }
  return (
    <>
      <ListSetting
        path={['schedules']}
        title="Schedules"
        noun="Schedule"
        help="They are part of the workflow, so a change holds once it is published."
        blank={blank}
      >
        {(path, schedule) => <ScheduleSettings path={path} schedule={schedule} />}
      </ListSetting>
      {isLive && state !== 'active' && (
        <Callout tone="warning">No schedule runs while the workflow is {state}.</Callout>
      )}
      {isLive && <Arrivals source="schedule" title="Recent ticks" />}
    </>
  )
}

function ScheduleSettings({ path, schedule }: { path: SettingPath; schedule: Json }): ReactNode {
  const zones = useId()
  const [when, timeZone] = [textOf(readAt(schedule, ['when'])), textOf(readAt(schedule, ['timeZone']))]
  const timing = useMemo(
    () => (scheduleSchema.safeParse({ when, timeZone }).success ? { cron: toCron(when), timeZone } : undefined),
    [when, timeZone],
  )
  const clock = useClockTick()
  const runs = useMemo(
    () => (timing && clock ? ticksAfter(timing, Date.now(), limits.schedules.runsShown) : []),
    [timing, clock],
  )
  const [next] = runs
  const data = useMemo((): PreviewData => {
    const now = next ?? Date.now()
    const sample = { tick: tickAsJson(now, timing?.timeZone ?? 'UTC') }
    return { roots: { ...objectOf({ tick: TICK }), sample }, now, isFromRun: true }
  }, [next, timing])

  return (
    <>
      <TextSetting path={[...path, 'when']} label="When" placeholder="every 15 minutes" help="In words, or as cron." />
      <TextSetting path={[...path, 'timeZone']} label="Time zone" list={zones} spellCheck={false} />
      <datalist id={zones}>
        {Intl.supportedValuesOf('timeZone').map((zone) => (
          <option key={zone} value={zone} />
        ))}
      </datalist>
      {timing && <NextRuns timing={timing} runs={runs} />}
      <GivenData data={data}>
        <ObjectSetting
          path={[...path, 'input']}
          label="Input"
          optional
          help="The values for the form. They can read tick.at and tick.date, the time that was due."
        />
      </GivenData>
      <ChoiceSetting
        path={[...path, 'catchUp']}
        label="Missed runs"
        options={catchUps}
        fallback="once"
        help="Those that came while the server was down, or the queue was full."
      />
      {readAt(schedule, ['catchUp']) === 'all' && (
        <NumberSetting
          path={[...path, 'catchUpLimit']}
          label="Missed runs at most"
          placeholder={String(limits.schedules.catchUp.default)}
          help={`The latest ones. ${upTo(limits.schedules.catchUp)}`}
        />
      )}
    </>
  )
}

function NextRuns({ timing: { cron, timeZone }, runs }: { timing: Timing; runs: number[] }): ReactNode {
  const day = new Intl.DateTimeFormat(undefined, {
    timeZone,
    weekday: 'short',
    day: 'numeric',
    month: 'short',
    year: 'numeric',
  })
  const time = new Intl.DateTimeFormat(undefined, {
    timeZone,
    hour: '2-digit',
    minute: '2-digit',
    hourCycle: 'h23',
    timeZoneName: 'short',
  })
  const inWords = cronstrue.toString(cron, {
    use24HourTimeFormat: true,
    verbose: true,
    throwExceptionOnParseError: false,
  })
  return (
    <div className="grid gap-1.5 rounded-md bg-muted px-2.5 py-2 text-xs">
      <p className="font-medium">{inWords}</p>
      <ol aria-label="Next runs" className="grid gap-0.5 text-muted-foreground tabular-nums">
        {runs.map((at) => (
          <li key={at} className="flex justify-between gap-2">
            <span>{day.format(at)}</span> <span>{time.format(at)}</span>
          </li>
        ))}
      </ol>
    </div>
  )
}
