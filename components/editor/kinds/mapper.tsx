import { ObjectSetting } from '../formula/object-setting'
import { textOf } from '../settings/scope'
import type { KindView } from './view'

export const mapper: KindView = {
  group: 'Data',
  summary: ({ value }) => textOf(value) || 'No value yet',
  Form: () => (
    <ObjectSetting
      path={['value']}
      label="Value"
      placeholder="{ total: input.amount * 1.2 }"
      help="It is the step's output."
    />
  ),
}
