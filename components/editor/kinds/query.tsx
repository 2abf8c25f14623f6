import type { ReactNode } from 'react'
import { cn } from '@/components/ui/cn'
import { Textarea } from '@/components/ui/textarea'
import { looksLikeRead } from '@/lib/nodes/call/sql'
import { ConnectionSetting } from '../calls/connection-setting'
import { RetrySettings } from '../calls/retry-settings'
import { MONO, SettingField, SwitchSetting } from '../settings/controls'
import { FormulaSetting } from '../settings/formula'
import { ListSetting } from '../settings/list'
import { textOf, useSetting } from '../settings/scope'
import type { KindView } from './view'

export const query: KindView = {
  group: 'Steps',
  summary: ({ sql }) => textOf(sql).trim().replace(/\s+/g, ' ') || 'No statement yet',
  Form: ({ config: { sql } }) => (
    <>
      <ConnectionSetting kind="postgres" />
      <StatementSetting />
      <ListSetting path={['parameters']} title="Parameters" noun="Parameter" blank="">
        {(path) => (
          <FormulaSetting
            path={path}
            label={`Value of $${Number(path.at(-1)) + 1}`}
            language="expression"
            placeholder="input.id"
          />
        )}
      </ListSetting>
      <hr className="-mx-4" />
      <RetrySettings />
      <SwitchSetting
        path={['repeatable']}
        label="Safe to repeat"
        fallback={looksLikeRead(textOf(sql))}
        help="Whether the statement may run again when it may already have been committed."
      />
    </>
  ),
}

function StatementSetting(): ReactNode {
  const { value, set } = useSetting(['sql'])
  return (
    <SettingField path={['sql']} label="Statement" help="One SQL statement. Write $1, $2 and so on where values go.">
      <Textarea
        rows={6}
        spellCheck={false}
        autoCapitalize="off"
        placeholder="SELECT name FROM customers WHERE id = $1"
        className={cn(MONO, 'leading-5')}
        value={textOf(value)}
        onChange={({ target }) => set(target.value, 'typed')}
      />
    </SettingField>
  )
}
