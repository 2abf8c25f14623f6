import type { ReactNode } from 'react'
import { counted } from '@/lib/counted'
import { FAILURE_PORT } from '@/lib/nodes/ports'
import type { JsonObject } from '@/lib/value'
import { freeName, renamePort } from '@/lib/workflow/edits'
import { readAt, type SettingPath } from '@/lib/workflow/setting-path'
import { ConditionSetting } from '../formula/condition-setting'
import { ChoiceSetting, NameSetting } from '../settings/controls'
import { ListSetting } from '../settings/list'
import { listOf, textOf, useScope } from '../settings/scope'
import { useSession } from '../state/context'
import type { KindView } from './view'

const modes = { first: 'Take the first that matches', all: 'Take all that match' }

export const decision: KindView = {
  group: 'Flow',
  summary: (config) => {
    const rules = listOf(config.rules)
    return rules.length === 1 ? textOf(readAt(rules[0], ['when'])) || 'No condition yet' : counted(rules.length, 'rule')
  },
  Form: DecisionForm,
}

function DecisionForm({ config }: { config: JsonObject }): ReactNode {
  const session = useSession()
  const { index } = useScope()
  const ports = listOf(config.rules).map((rule) => textOf(readAt(rule, ['port'])))

  function refuse(port: string): string | undefined {
    if (!port.trim()) return 'A port needs a name.'
    return [...ports, 'default', FAILURE_PORT].includes(port) ? 'Another port has this name.' : undefined
  }

  function rename(path: SettingPath, port: string): void {
    session.edit((file) => renamePort(file, index, path, port), { topic: `${index} ${path}` })
  }

  return (
    <>
      <ListSetting
        path={['rules']}
        title="Rules"
        noun="Rule"
        help="Tried from the top. If none matches, the request leaves by the default port."
        blank={{ port: freeName('rule', ports), when: '' }}
      >
        {(path, rule) => (
          <>
            <NameSetting
              path={[...path, 'port']}
              label="Port"
              name={textOf(readAt(rule, ['port']))}
              refuse={refuse}
              rename={(port) => rename([...path, 'port'], port)}
            />
            <ConditionSetting path={[...path, 'when']} label="Condition" placeholder="input.amount > 1000" />
          </>
        )}
      </ListSetting>
      <ChoiceSetting path={['mode']} label="If several rules match" options={modes} fallback="first" />
    </>
  )
}
