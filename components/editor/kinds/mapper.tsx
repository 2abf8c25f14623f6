import { FormulaSetting } from '../settings/formula'
import { textOf } from '../settings/scope'
import type { KindView } from './view'

export const mapper: KindView = {
  group: 'Data',
  summary: ({ value }) => textOf(value) || 'No value yet',
  Form: () => (
    <FormulaSetting
      path={['value']}
      label="Value"
      language="expression"
      rows={3}
      placeholder="{ total: input.amount * 1.2 }"
      help="An expression. Its value is the step's output."
    />
  ),
}
