import { counted } from '@/lib/counted'
import { limits } from '@/lib/limits'
import { CodeSetting } from '../code/code-setting'
import { DurationSetting, NumberSetting } from '../settings/controls'
import { textOf } from '../settings/scope'
import type { KindView } from './view'

export const functionView: KindView = {
  group: 'Steps',
  summary: ({ code }) => `Script, ${counted(textOf(code).trim().split('\n').length, 'line')}`,
  Form: () => (
    <>
      <CodeSetting
        path={['code']}
        label="Code"
        help="TypeScript. What execute returns is the step's output. It can import shared modules by name. Ctrl+M lets Tab leave the editor."
      />
      <DurationSetting path={['timeout']} label="Time limit" fallbackMs={limits.functionDeadlineMs.default} />
      <NumberSetting path={['retries']} label="Retries" placeholder={String(limits.retries.default)} />
    </>
  ),
}
