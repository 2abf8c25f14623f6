import type { ReactNode } from 'react'
import type { JsonObject } from '@/lib/value'
import { ChoiceSetting, NumberSetting, SwitchSetting } from '../settings/controls'
import { useScope } from '../settings/scope'
import { Assignees, summarizeAssignees } from '../tasks/assignees'
import { FieldAccessSettings } from '../tasks/field-access'
import { TaskTitle, Timing } from '../tasks/task-settings'
import type { KindView } from './view'

const rules = {
  any: 'The first answer decides',
  all: 'Everybody must approve',
  count: 'A number must approve',
  sequence: 'One after another',
}

export const approval: KindView = {
  group: 'Steps',
  summary: summarizeAssignees,
  Form: ApprovalForm,
}

function ApprovalForm({ config }: { config: JsonObject }): ReactNode {
  const { write } = useScope()
  const isCount = typeof config.rule === 'number'
  return (
    <>
      <Assignees />
      <ChoiceSetting
        path={isCount ? ['rule', 'kind'] : ['rule']}
        label="Rule"
        options={rules}
        fallback="any"
        help={config.rule === 'sequence' && 'In the order above. Of a group, any one member takes the turn.'}
        shown={isCount ? 'count' : undefined}
        onChoose={(rule) => write(['rule'], rule === 'count' ? 2 : rule)}
      />
      {isCount && <NumberSetting path={['rule']} label="Approvals needed" whenEmpty={1} />}
      <TaskTitle placeholder="Approve {{ input.item }}" />
      <SwitchSetting path={['allowRequester']} label="Requesters may approve their own request" />
      <FieldAccessSettings />
      <hr className="-mx-4" />
      <Timing />
    </>
  )
}
