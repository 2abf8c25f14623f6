import type { EndStatus } from '@/lib/nodes/kind'
import { ObjectSetting } from '../formula/object-setting'
import { ChoiceSetting } from '../settings/controls'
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
      <ObjectSetting
        path={['output']}
        label="Output"
        optional
        placeholder="{ paid: input.amount }"
        help="Optional. It is the request's result."
      />
    </>
  ),
}
