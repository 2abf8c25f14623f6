import { limits } from '@/lib/limits'
import { ConditionSetting } from '../formula/condition-setting'
import { ChoiceSetting, NumberSetting, upTo } from '../settings/controls'
import { textOf } from '../settings/scope'
import type { KindView } from './view'

const checks = { before: 'Before each iteration', after: 'After each iteration' }

export const whileView: KindView = {
  group: 'Containers',
  summary: ({ condition, check }) => {
    if (condition === 'false' && check === 'after') return 'Runs once'
    return textOf(condition) ? `While ${textOf(condition)}` : 'No condition yet'
  },
  Form: ({ config: { check } }) => (
    <>
      <ConditionSetting
        path={['condition']}
        label="Condition"
        seesIteration
        placeholder="vars.tries < 3"
        help="The loop goes on while this is true. It can read the iteration that has just ended."
      />
      <ChoiceSetting
        path={['check']}
        label="Check it"
        options={checks}
        fallback="before"
        help={
          check === 'after'
            ? 'The nodes inside run at least once.'
            : 'The nodes inside may not run at all. At the first check, none has an output yet.'
        }
      />
      <NumberSetting
        path={['maxIterations']}
        label="Maximum iterations"
        placeholder={String(limits.whileIterations.default)}
        help={`${upTo(limits.whileIterations)} If the condition still holds then, the step fails.`}
      />
    </>
  ),
}
