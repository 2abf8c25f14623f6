import type { ReactNode } from 'react'
import { readAt } from '@/lib/workflow/setting-path'
import { CleanUpData } from '../data/data-context'
import { ObjectSetting } from '../formula/object-setting'
import { ChoiceSetting } from '../settings/controls'
import { textOf, useScope, useSetting } from '../settings/scope'
import { useEditor } from '../state/context'

const PATH = ['settings', 'onWithdraw']
/** No workflow can have this key. */
const NONE = '-'

export function CleanUp(): ReactNode {
  const { write } = useScope()
  const { value } = useSetting(PATH)
  const ownKey = useEditor(({ summary }) => summary.key)
  const { workflows } = useEditor((state) => state.catalog)
  const others = Object.entries(workflows).filter(([key]) => key !== ownKey)
  return (
    <>
      <ChoiceSetting
        path={[...PATH, 'workflow']}
        label="When a request is withdrawn"
        options={{
          [NONE]: 'Just close it',
          ...Object.fromEntries(others.map(([key, { name }]) => [key, `First run “${name}”`])),
        }}
        shown={textOf(readAt(value, ['workflow'])) || NONE}
        onChoose={(key) => (key === NONE ? write(PATH, undefined) : write([...PATH, 'workflow'], key))}
        help="Another published workflow can undo what the request has done so far."
      />
      {value !== undefined && (
        <CleanUpData>
          <ObjectSetting
            path={[...PATH, 'input']}
            label="Input of the clean-up"
            optional
            placeholder="{ order: steps.order.body.id ?? null }"
            help="A step may not have run yet, so give what you read of it a fallback with ??."
          />
        </CleanUpData>
      )}
    </>
  )
}
