import { ExpressionError } from '../../expression'
import { limits } from '../../limits'
import { builtIn } from '../../nodes/built-in'
import { type Field, settleForm } from '../../nodes/fields'
import { trigger } from '../../nodes/kinds/trigger'
import { inputOfTick } from '../../nodes/schedule/input'
import type { Schedule } from '../../nodes/schedule/schema'
import { ticksAfter } from '../../nodes/schedule/ticks'
import { toCron } from '../../nodes/schedule/when'
import { isObject } from '../../value'
import { inspect } from '../draft'
import type { Rule } from '../rule'
import { nameOfSetting } from '../setting-names'

/** Nobody is there to be told when a tick's input is refused, so it is tried beforehand. */
export const scheduleInput: Rule = {
  code: 'config',
  severity: 'error',
  *find(draft) {
    for (const { id, config } of draft.nodesOf(trigger)) {
      for (const [index, schedule] of config.schedules.entries()) {
        const setting = `schedules.${index}.input`
        const fault = faultOfSource(schedule.input) ?? faultOfNextRuns(schedule, config.fields)
        if (fault)
          yield { node: id, setting, message: `In ${draft.quote(id)}, ${nameOfSetting({}, setting)} ${fault}.` }
      }
    }
  },
}

function faultOfSource(source: string | undefined): string | undefined {
  if (source === undefined) return undefined
  const { references, syntaxError } = inspect({ language: 'expression', source })
  if (syntaxError) return `does not parse: ${syntaxError.message.replace(/\.$/, '')}`
  const other = references.find(({ root }) => root !== 'tick')
  return other && `reads ${other.root}, but can read only tick`
}

/** An input that only some ticks get wrong, such as those on a weekend, is left to fail at those. */
function faultOfNextRuns(schedule: Schedule, fields: Field[]): string | undefined {
  const timing = { cron: toCron(schedule.when), timeZone: schedule.timeZone }
  const faults = ticksAfter(timing, Date.now(), limits.schedules.runsShown).map((at) => faultAt(at, schedule, fields))
  return faults.every(Boolean) ? faults[0] : undefined
}

function faultAt(at: number, schedule: Schedule, fields: Field[]): string | undefined {
  try {
    const input = inputOfTick(schedule, at, at, limits.valueBytes.default)
    if (!isObject(input)) return 'must give an object, such as { day: tick.date }'
    const [problem] = settleForm(fields, input, { now: at, request: { requester: { ...builtIn.schedule } } }).problems
    return problem && `does not fit the form: ${problem.message}`
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error
    return `cannot be worked out: ${error.message}`
  }
}
