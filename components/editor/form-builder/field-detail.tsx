// The settings of one field.
import { type ReactNode, useRef } from 'react'
import { Input } from '@/components/ui/input'
import { Textarea } from '@/components/ui/textarea'
import { fieldTypes, rowFieldTypes, takesSetting } from '@/lib/nodes/form/schema'
import { isObject, type Json, type JsonObject } from '@/lib/value'
import { refuseName } from '@/lib/workflow/edit-rules'
import { renameRowField } from '@/lib/workflow/rename-in-forms'
import { renameField } from '@/lib/workflow/renames'
import { readAt, type SettingPath } from '@/lib/workflow/setting-path'
import {
  ChoiceSetting,
  NameSetting,
  NumberSetting,
  SettingField,
  SwitchSetting,
  TextSetting,
} from '../settings/controls'
import { Items } from '../settings/list'
import { listOf, textOf, useScope, useSetting } from '../settings/scope'
import { useRename } from '../settings/use-rename'
import { useTyping } from '../settings/use-typing'
import { FieldLogic } from './field-logic'
import { fieldLooks, freeName, nameFrom, retyped } from './field-types'

const FIRST_CURRENCY = 'USD'

/** The currency that the form already uses. */
export function currencyIn({ fields }: JsonObject): string {
  const find = (list: Json | undefined): string | undefined =>
    listOf(list)
      .filter(isObject)
      .map((field) => textOf(field.currency) || find(field.fields))
      .find(Boolean)
  return find(fields) ?? FIRST_CURRENCY
}

interface FieldDetailProps {
  path: SettingPath
  field: JsonObject
  /** The list of its rows' fields, should it have rows. */
  columns: ReactNode
}

export function FieldDetail({ path, field, columns }: FieldDetailProps): ReactNode {
  const { index, settings, write } = useScope()
  const rename = useRename()
  const [place = 0, column] = path.filter((step) => typeof step === 'number')
  const others = listOf(readAt(settings, path.slice(0, -1))).toSpliced(column ?? place, 1)
  const names = others.map((other) => readAt(other, ['name']))
  const type = textOf(field.type)
  const types = column === undefined ? fieldTypes : rowFieldTypes
  // One that its type does not take is shown for as long as it is there, so that it can be emptied.
  const has = (setting: string): boolean => takesSetting(type, setting) || setting in field
  // Only a field that has no name yet takes one from its label: others may be read by theirs.
  const isUnnamed = useRef(false)

  function relabel(label: string): void {
    const { label: _, ...rest } = field
    const name = isUnnamed.current && { name: freeName(nameFrom(label), names) }
    write(path, { ...rest, ...(label && { label }), ...name }, 'typed')
  }

  const counted = { choices: 'choices', file: 'files', lines: 'rows' }[type]
  const hasBounds = 'min' in field || 'max' in field || (has('min') && (type !== 'file' || field.multiple === true))
  return (
    <>
      <TextSetting
        path={[...path, 'label']}
        label="Label"
        maxLength={200}
        onFocus={() => {
          isUnnamed.current = !field.name
        }}
        onChange={({ target }) => relabel(target.value)}
      />
      <div className="grid grid-cols-2 gap-2">
        <NameSetting
          path={[...path, 'name']}
          label="Name"
          isRead
          name={textOf(field.name)}
          refuse={(name) => (names.includes(name) ? 'This name is taken.' : refuseName(name))}
          rename={(name) =>
            rename((file) =>
              column === undefined
                ? renameField(file, index, place, name)
                : renameRowField(file, index, [place, column], name),
            )
          }
        />
        <ChoiceSetting
          path={[...path, 'type']}
          label="Type"
          options={Object.fromEntries(types.map((option) => [option, fieldLooks[option].label]))}
          onChoose={(chosen) => write(path, retyped(field, chosen, currencyIn(settings)))}
        />
      </div>
      {has('currency') && <Currency path={[...path, 'currency']} />}
      {has('options') && <Choices path={[...path, 'options']} />}
      {has('accept') && <Endings path={[...path, 'accept']} />}
      {has('multiple') && <SwitchSetting path={[...path, 'multiple']} label="Several files" />}
      {has('fields') && (
        <Items path={[...path, 'fields']} title="Columns" adder={null}>
          {columns}
        </Items>
      )}
      {hasBounds && (
        <div className="grid grid-cols-2 gap-2">
          <NumberSetting path={[...path, 'min']} label={counted ? `Fewest ${counted}` : 'Minimum'} placeholder="None" />
          <NumberSetting path={[...path, 'max']} label={counted ? `Most ${counted}` : 'Maximum'} placeholder="None" />
        </div>
      )}
      {(has('minLength') || has('maxLength')) && (
        <div className="grid grid-cols-2 gap-2">
          <NumberSetting path={[...path, 'minLength']} label="Minimum length" placeholder="None" />
          <NumberSetting path={[...path, 'maxLength']} label="Maximum length" placeholder="None" />
        </div>
      )}
      <TextSetting path={[...path, 'help']} label="Help text" maxLength={1000} />
      {has('required') && <SwitchSetting path={[...path, 'required']} label="Required" />}
      <FieldLogic path={path} field={field} />
    </>
  )
}

function Currency({ path }: { path: SettingPath }): ReactNode {
  const held = textOf(useSetting(path).value)
  const names = new Intl.DisplayNames('en', { type: 'currency' })
  const codes = [...new Set([...Intl.supportedValuesOf('currency'), ...(held.match(/^[A-Z]{3}$/) ?? [])])]
  const options = Object.fromEntries(codes.map((code) => [code, `${code} · ${names.of(code)}`]))
  return <ChoiceSetting path={path} label="Currency" options={options} />
}

function Choices({ path }: { path: SettingPath }): ReactNode {
  const { value, set } = useSetting(path)
  const { control } = useTyping(listOf(value).map(textOf).join('\n'), (text) => {
    const choices = new Set(text.split('\n').flatMap((line) => line.trim() || []))
    set(choices.size > 0 ? [...choices] : undefined, 'typed')
  })
  return (
    <SettingField path={path} label="Choices" help="One on each line.">
      <Textarea {...control} />
    </SettingField>
  )
}

function Endings({ path }: { path: SettingPath }): ReactNode {
  const { value, set } = useSetting(path)
  const { control } = useTyping(listOf(value).map(textOf).join(', '), (text) => {
    const endings = text.toLowerCase().match(/[a-z0-9]+(\.[a-z0-9]+)*/g)
    set(
      endings?.map((ending) => `.${ending}`),
      'typed',
    )
  })
  return (
    <SettingField path={path} label="File endings" help="Left empty, any file is taken.">
      <Input autoComplete="off" placeholder=".pdf, .png" {...control} />
    </SettingField>
  )
}
