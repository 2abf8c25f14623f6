import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import type { Operation } from '@/lib/nodes/reducers'
import { readAt } from '@/lib/workflow/setting-path'
import { ChoiceSetting } from '../settings/controls'
import { FormulaSetting } from '../settings/formula'
import { ListSetting } from '../settings/list'
import { listOf, textOf } from '../settings/scope'
import { useEditor } from '../state/context'
import { useCommands } from '../state/use-commands'
import type { KindView } from './view'

const operations: Record<Operation, string> = {
  set: 'Set to',
  add: 'Add',
  min: 'Keep the lower',
  max: 'Keep the higher',
  and: 'And',
  or: 'Or',
  append: 'Append an item',
  union: 'Add if missing',
  merge: 'Merge fields',
  concat: 'Join on',
}

export const update: KindView = {
  group: 'Data',
  summary: ({ set }) => {
    const names = listOf(set).flatMap((change) => textOf(readAt(change, ['name'])) || [])
    return names.length > 0 ? `Changes ${names.join(', ')}` : 'Nothing to change yet'
  },
  Form: UpdateForm,
}

function UpdateForm(): ReactNode {
  const { goTo } = useCommands()
  const names = Object.keys(useEditor(({ history }) => history.present.file.vars))
  const variables = Object.fromEntries(names.map((name) => [name, name]))
  return (
    <>
      <ListSetting
        path={['set']}
        title="Changes"
        noun="Change"
        help="Each sees the ones above it."
        blank={{ name: '', value: '' }}
      >
        {(path, change) => (
          <>
            <div className="grid grid-cols-2 gap-2">
              <ChoiceSetting
                path={[...path, 'name']}
                label="Variable"
                options={variables}
                error={readAt(change, ['name']) === '' ? 'Choose a variable.' : undefined}
              />
              <ChoiceSetting path={[...path, 'op']} label="Operation" options={operations} fallback="set" />
            </div>
            <FormulaSetting path={[...path, 'value']} label="Value" language="expression" placeholder="input.amount" />
          </>
        )}
      </ListSetting>
      <p className="flex items-center justify-between gap-2 text-xs text-muted-foreground">
        {names.length > 0 ? 'Variables belong to the workflow.' : 'The workflow has no variables yet.'}
        <Button size="sm" onClick={() => goTo({ node: null, setting: 'vars' })}>
          Edit variables
        </Button>
      </p>
    </>
  )
}
