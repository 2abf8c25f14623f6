// The workflow's working hours.

import { type ReactNode, useId } from 'react'
import { Checkbox } from '@/components/ui/checkbox'
import { Field } from '@/components/ui/field'
import { Switch } from '@/components/ui/switch'
import { Textarea } from '@/components/ui/textarea'
import { counted } from '@/lib/counted'
import { calendarSchema, isHoliday, weekdays } from '@/lib/nodes/calendar'
import type { Json, JsonObject } from '@/lib/value'
import { MONO, SettingField, TextSetting } from '../settings/controls'
import { Items } from '../settings/list'
import { listOf, textOf, useSetting } from '../settings/scope'
import { useTyping } from '../settings/use-typing'

const PATH = ['settings', 'calendar']
const USUAL = calendarSchema.parse({ timeZone: 'UTC' })

const nameOfDay = (day: string): string => day.charAt(0).toUpperCase() + day.slice(1)

export function firstCalendar(): JsonObject {
  return { ...USUAL, timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone }
}

export function describeCalendar(written: Json | undefined): string {
  const calendar = calendarSchema.safeParse(written).data
  if (!calendar) return 'The calendar is not complete.'
  const { days, from, to, timeZone, holidays } = calendar
  return `${days.map(nameOfDay).join(', ')}, ${from} to ${to} in ${timeZone}, with ${counted(holidays.length, 'holiday')}.`
}

export function CalendarSettings(): ReactNode {
  const { value, set } = useSetting(PATH)
  const zones = useId()
  return (
    <>
      <SettingField
        path={PATH}
        label="Working hours"
        inline
        help="For the reminders, escalations and time limits of tasks that count them."
      >
        <Switch checked={value !== undefined} onCheckedChange={(isOn) => set(isOn ? firstCalendar() : undefined)} />
      </SettingField>
      {value !== undefined && (
        <>
          <TextSetting path={[...PATH, 'timeZone']} label="Time zone" list={zones} spellCheck={false} />
          <datalist id={zones}>
            {Intl.supportedValuesOf('timeZone').map((zone) => (
              <option key={zone} value={zone} />
            ))}
          </datalist>
          <WorkingDays />
          <div className="grid grid-cols-2 gap-2">
            <TextSetting path={[...PATH, 'from']} label="From" placeholder={USUAL.from} />
            <TextSetting path={[...PATH, 'to']} label="To" placeholder={USUAL.to} />
          </div>
          <Holidays />
        </>
      )}
    </>
  )
}

function WorkingDays(): ReactNode {
  const path = [...PATH, 'days']
  const { value = USUAL.days, set } = useSetting(path)
  const days = listOf(value)
  return (
    <Items path={path} title="Working days" adder={null}>
      <div className="grid grid-cols-4 gap-2">
        {weekdays.map((day) => (
          <Field key={day} label={nameOfDay(day)} inline>
            <Checkbox
              checked={days.includes(day)}
              onCheckedChange={(isOn) => set(weekdays.filter((other) => (other === day ? isOn : days.includes(other))))}
            />
          </Field>
        ))}
      </div>
    </Items>
  )
}

function Holidays(): ReactNode {
  const path = [...PATH, 'holidays']
  const { value, set } = useSetting(path)
  const datesIn = (text: string): string[] => text.split(/[\s,;]+/).filter(Boolean)
  const holidays = listOf(value).map(textOf)
  const { control } = useTyping(holidays.join('\n'), (text) => set(datesIn(text), 'typed'))
  const wrong = holidays.find((date) => !isHoliday(date))
  return (
    <SettingField
      path={path}
      label="Holidays"
      error={wrong !== undefined ? `"${wrong}" is not a date like 2027-04-02 or 12-25.` : undefined}
      help="One on each line: 2027-04-02, or 12-25 for every year."
    >
      <Textarea {...control} spellCheck={false} className={`${MONO} field-sizing-content max-h-48 min-h-18`} />
    </SettingField>
  )
}
