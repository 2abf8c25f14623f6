import type { EndStatus } from '@/lib/nodes/kind'
import { ChoiceSetting } from '../settings/controls'
import { FormulaSetting } from '../settings/formula'
import { textOf } from '../settings/scope'
import type { KindView } from './view'

const statuses: Record<EndStatus, string> = { completed: 'Completed', rejected: 'Rejected', failed: 'Failed' }

export const end: KindView = {
  group: 'Start and end',
  summary: ({ status }) => `Ends as ${textOf(status) || 'completed'}`,
  Form: () => (
    <>
      <ChoiceSetting
        path={['status']}
        label="Status"
        options={statuses}
        fallback="completed"
        help="Steps that are still open are cancelled."
      />
      <FormulaSetting
        path={['output']}
        label="Output"
        language="expression"
        optional
        rows={3}
        placeholder="{ paid: input.amount }"
        help="Optional. An expression, whose value is the request's result."
      />
    </>
  ),
}
