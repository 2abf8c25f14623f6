import type { ReactNode } from 'react'
import { describeDuration, parseDuration } from '@/lib/nodes/duration'
import { kinds } from '@/lib/nodes/registry'
import type { JsonObject } from '@/lib/value'
import { ChoiceSetting, DurationSetting } from '../settings/controls'
import { FormulaSetting } from '../settings/formula'
import { textOf, useScope } from '../settings/scope'
import type { KindView } from './view'

const modes = { duration: 'For a length of time', until: 'Until a date or time' }

export const delay: KindView = {
  group: 'Steps',
  summary: ({ duration, until }) => {
    if (textOf(until)) return `Until ${textOf(until)}`
    const ms = parseDuration(textOf(duration))
    return ms === undefined ? 'No time yet' : `Waits ${describeDuration(ms)}`
  },
  Form: DelayForm,
}

function DelayForm({ config }: { config: JsonObject }): ReactNode {
  const { write } = useScope()
  const { duration, until, ...rest } = config
  return (
    <>
      <ChoiceSetting
        path={['mode']}
        label="Wait"
        options={modes}
        shown={until === undefined ? 'duration' : 'until'}
        onChoose={(mode) => write([], { ...rest, ...(mode === 'until' ? { until: '' } : kinds.delay.blank) })}
      />
      {(duration !== undefined || until === undefined) && (
        <DurationSetting
          path={['duration']}
          label="Duration"
          placeholder=""
          error={duration === undefined ? 'Say how long to wait.' : undefined}
        />
      )}
      {until !== undefined && (
        <FormulaSetting
          path={['until']}
          label="Until"
          language="expression"
          placeholder="input.startDate"
          help="An expression that gives a date (midnight, UTC) or a time with an offset, such as 2027-03-01T09:00:00+01:00. If that has passed, there is no wait."
        />
      )}
    </>
  )
}
