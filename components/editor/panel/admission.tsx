import type { ReactNode } from 'react'
import { Switch } from '@/components/ui/switch'
import { limits } from '@/lib/limits'
import { readAt } from '@/lib/workflow/setting-path'
import { NumberSetting, SettingField } from '../settings/controls'
import { FormulaSetting } from '../settings/formula'
import { useSetting } from '../settings/scope'

const PATH = ['settings', 'admission']
const FIRST_SETTINGS = { limit: 10 }

export function Admission(): ReactNode {
  const { value, set } = useSetting(PATH)
  const hasNoLimit = ['limit', 'limitPerKey'].every((name) => readAt(value, [name]) === undefined)
  return (
    <>
      <SettingField
        path={PATH}
        label="Limit how many requests run at once"
        inline
        help="The rest wait in a queue. A request keeps its place until it closes, even while it waits for a person."
      >
        <Switch checked={value !== undefined} onCheckedChange={(isOn) => set(isOn ? FIRST_SETTINGS : undefined)} />
      </SettingField>
      {value !== undefined && (
        <>
          <div className="grid grid-cols-2 gap-2">
            <NumberSetting
              path={[...PATH, 'limit']}
              label="Requests at once"
              placeholder="No limit"
              error={hasNoLimit ? 'Set this, or the limit per key.' : undefined}
            />
            <NumberSetting path={[...PATH, 'limitPerKey']} label="At once per key" placeholder="No limit" />
          </div>
          <FormulaSetting
            path={[...PATH, 'key']}
            label="Key"
            language="expression"
            optional
            placeholder="input.customer"
            help="Whom a request counts against. Keys take turns, so one bulk sender cannot hold up the others. Left empty, it is the requester."
          />
          <FormulaSetting
            path={[...PATH, 'priority']}
            label="Priority"
            language="expression"
            optional
            placeholder="input.urgent ? 1 : 0"
            help="A whole number. Higher ones leave the queue first. Left empty, it is 0."
          />
          <div className="grid grid-cols-2 gap-x-2 gap-y-1.5">
            <NumberSetting
              path={[...PATH, 'queueLimit']}
              label="Queue size"
              placeholder={String(limits.queuedRequests.default)}
            />
            <NumberSetting
              path={[...PATH, 'queueLimitPerKey']}
              label="Queue size per key"
              placeholder={String(limits.queuedRequestsPerKey.default)}
            />
            <p className="col-span-2 text-xs text-muted-foreground">
              When the queue is full, a new request is refused, and its sender is told to try again later.
            </p>
          </div>
        </>
      )}
    </>
  )
}
