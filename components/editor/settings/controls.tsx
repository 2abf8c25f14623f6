// Each control edits one setting, by its path, and shows what the checks say of it.
import { type ComponentProps, type ReactNode, useState } from 'react'
import { Field } from '@/components/ui/field'
import { Input } from '@/components/ui/input'
import { Select } from '@/components/ui/select'
import { Switch } from '@/components/ui/switch'
import { parseDuration } from '@/lib/nodes/duration'
import { isNumeric, type Json, writeJson } from '@/lib/value'
import type { SettingPath } from '@/lib/workflow/setting-path'
import { textOf, useSetting } from './scope'
import { useNaming, useTyping } from './use-typing'

export const MONO = 'font-mono text-xs pointer-coarse:text-lg'

export interface SettingProps {
  path: SettingPath
  label: string
  help?: ReactNode
}

type SettingFieldProps = SettingProps & Pick<ComponentProps<typeof Field>, 'error' | 'inline' | 'children'>

/** The list of problems finds a setting by `data-setting`. */
export function SettingField({ path, error, help, ...field }: SettingFieldProps): ReactNode {
  const setting = useSetting(path)
  const warning = setting.warning && <span className="text-warning">{setting.warning}</span>
  return (
    <div data-setting={path.join('.')} className="relative min-w-0">
      <Field error={error ?? setting.error} help={warning || help} {...field} />
    </div>
  )
}

type TextSettingProps = SettingProps & ComponentProps<'input'>

/** Left empty, the setting is removed. */
export function TextSetting({ path, label, help, ...input }: TextSettingProps): ReactNode {
  const { value, set } = useSetting(path)
  return (
    <SettingField {...{ path, label, help }}>
      <Input
        autoComplete="off"
        value={textOf(value)}
        onChange={({ target }) => set(target.value || undefined, 'typed')}
        {...input}
      />
    </SettingField>
  )
}

interface NameSettingProps extends SettingProps {
  name: string
  placeholder?: string
  /** What is wrong with the name that it has now. */
  error?: string
  refuse(name: string): string | undefined
  rename(name: string): void
  /** Expressions read it, so it changes only when typing ends. */
  isRead?: boolean
}

/** A name that other things hang on, and that therefore changes only to one that fits. */
export function NameSetting({
  name,
  placeholder,
  error,
  refuse,
  rename,
  isRead,
  ...field
}: NameSettingProps): ReactNode {
  const typing = useTyping(name, rename, refuse)
  const naming = useNaming(name, rename, refuse)
  const { control, refusal } = isRead ? naming : typing
  return (
    <SettingField {...field} error={refusal ?? error}>
      <Input
        autoComplete="off"
        spellCheck={false}
        maxLength={64}
        placeholder={placeholder}
        className={MONO}
        {...control}
      />
    </SettingField>
  )
}

function refuseNumber(text: string): string | undefined {
  return Number.isFinite(Number(text)) ? undefined : 'This must be a number.'
}

export function upTo({ max }: { max: number }): string {
  return `Up to ${max.toLocaleString('en')}.`
}

export function NumberSetting({
  placeholder,
  whenEmpty,
  error,
  ...field
}: SettingProps & { placeholder?: string; whenEmpty?: number; error?: string }): ReactNode {
  const { value, set } = useSetting(field.path)
  const commit = (text: string): void => set(text.trim() ? Number(text) : whenEmpty, 'typed')
  const { control, refusal } = useTyping(isNumeric(value) ? String(value) : '', commit, refuseNumber)
  return (
    <SettingField {...field} error={refusal ?? error}>
      <Input autoComplete="off" placeholder={placeholder} className="tabular-nums" {...control} />
    </SettingField>
  )
}

export function SwitchSetting({ fallback = false, ...field }: SettingProps & { fallback?: boolean }): ReactNode {
  const { value, set } = useSetting(field.path)
  return (
    <SettingField {...field} inline>
      <Switch checked={typeof value === 'boolean' ? value : fallback} onCheckedChange={(checked) => set(checked)} />
    </SettingField>
  )
}

interface ChoiceSettingProps extends SettingProps {
  /** Labels by value. */
  options: Record<string, string>
  /** What holds while the setting is absent. */
  fallback?: string
  /** Stands in for the setting's value, where one option covers several. */
  shown?: string
  error?: string
  onChoose?(value: string): void
}

export function ChoiceSetting({ options, fallback, shown, onChoose, ...field }: ChoiceSettingProps): ReactNode {
  const { value, set } = useSetting(field.path)
  const held: Json | undefined = shown ?? (value === undefined ? fallback : value)
  const isOption = typeof held === 'string' && Object.hasOwn(options, held)
  return (
    <SettingField {...field}>
      <Select value={isOption ? held : ''} onChange={({ target }) => (onChoose ?? set)(target.value)}>
        {!isOption && (
          <option value="" disabled>
            {held === undefined || held === '' ? 'Choose…' : writeJson(held)}
          </option>
        )}
        {Object.entries(options).map(([option, label]) => (
          <option key={option} value={option}>
            {label}
          </option>
        ))}
      </Select>
    </SettingField>
  )
}

const HOUR_MS = 3_600_000
const DAY_MS = 24 * HOUR_MS
const SECONDS = { name: 'seconds', ms: 1000, iso: 'PT#S' }
const units = [
  SECONDS,
  { name: 'minutes', ms: 60_000, iso: 'PT#M' },
  { name: 'hours', ms: HOUR_MS, iso: 'PT#H' },
  { name: 'days', ms: DAY_MS, iso: 'P#D' },
]

type Unit = typeof SECONDS

function largestWholeUnit(ms: number, atMost = Infinity): Unit {
  return units.findLast((unit) => unit.ms <= Math.min(ms, atMost) && ms % unit.ms === 0) ?? SECONDS
}

/** In no larger unit than the author's, since 24 working hours are not a working day. */
function toIso(ms: number, chosen: Unit): string {
  const unit = largestWholeUnit(ms, chosen.ms)
  return unit.iso.replace('#', String(ms / unit.ms))
}

interface DurationSettingProps extends SettingProps {
  /** What holds while it is empty. */
  fallbackMs?: number
  /** Shown while it is empty, where there is no fallback. */
  placeholder?: string
  error?: string
  /** Part of a day cannot be written in hours, since a working day has fewer than 24. */
  wholeDays?: boolean
}

export function DurationSetting({
  wholeDays,
  fallbackMs,
  placeholder = 'No limit',
  error,
  ...field
}: DurationSettingProps): ReactNode {
  const { value, set } = useSetting(field.path)
  const ms = parseDuration(textOf(value))
  const [chosen, setChosen] = useState(() =>
    largestWholeUnit(ms ?? fallbackMs ?? DAY_MS, textOf(value).startsWith('PT') ? HOUR_MS : DAY_MS),
  )
  const isNeat = (length: number): boolean => Number.isInteger((length * 1000) / chosen.ms)
  const unit = ms === undefined || isNeat(ms) ? chosen : largestWholeUnit(ms)
  const amount = ms === undefined ? textOf(value) : String(ms / unit.ms)

  const { control, refusal } = useTyping(
    amount,
    (text) => set(text.trim() ? toIso(Math.round(Number(text) * unit.ms), unit) : undefined, 'typed'),
    (text) => {
      if (!/^\s*(\d{1,9}\.?\d{0,3}|\.\d{1,3})?\s*$/.test(text)) return 'This must be a number, such as 30 or 1.5.'
      return wholeDays && unit.ms === DAY_MS && !Number.isInteger(Number(text))
        ? 'Give part of a working day in hours.'
        : undefined
    },
  )

  function changeUnit(name: string): void {
    const next = units.find((candidate) => candidate.name === name) ?? SECONDS
    setChosen(next)
    const length = ms ?? fallbackMs
    if (length !== undefined) set(toIso(Math.round((length / unit.ms) * next.ms), next))
  }

  return (
    <SettingField {...field} error={refusal ?? error}>
      <div className="grid grid-cols-2 gap-2">
        <Input
          inputMode="decimal"
          autoComplete="off"
          placeholder={fallbackMs === undefined ? placeholder : String(Number((fallbackMs / unit.ms).toPrecision(3)))}
          className="tabular-nums"
          {...control}
        />
        <Select
          id={undefined}
          aria-label={`Unit of ${field.label.toLowerCase()}`}
          value={unit.name}
          onChange={({ target }) => changeUnit(target.value)}
        >
          {units.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </Select>
      </div>
    </SettingField>
  )
}
