import type { ReactNode } from 'react'
import { Switch } from '@/components/ui/switch'
import { DurationSetting, NumberSetting, SettingField } from '../settings/controls'
import { useSetting } from '../settings/scope'

const PATH = ['settings', 'startLimit']
const FIRST_SETTINGS = { count: 5, per: 'P1D' }

export function StartLimit(): ReactNode {
  const { value, set } = useSetting(PATH)
  return (
    <>
      <SettingField
        path={PATH}
        label="Limit how often one person starts it"
        inline
        help="Past the limit, they are told when to try again."
      >
        <Switch checked={value !== undefined} onCheckedChange={(isOn) => set(isOn ? FIRST_SETTINGS : undefined)} />
      </SettingField>
      {value !== undefined && (
        <div className="grid grid-cols-[minmax(0,1fr)_minmax(0,2fr)] gap-2">
          <NumberSetting path={[...PATH, 'count']} label="Starts" />
          <DurationSetting path={[...PATH, 'per']} label="Within" placeholder="" />
        </div>
      )}
    </>
  )
}
