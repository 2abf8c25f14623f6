import { type ReactNode, useRef } from 'react'
import { Textarea } from '@/components/ui/textarea'
import type { Field } from '@/lib/nodes/fields'
import { isObject, type JsonObject } from '@/lib/value'
import { refuseName } from '@/lib/workflow/edit-rules'
import { renameField } from '@/lib/workflow/renames'
import { readAt, type SettingPath } from '@/lib/workflow/setting-path'
import { ChoiceSetting, NameSetting, NumberSetting, SettingField, SwitchSetting, TextSetting } from './controls'
import { ListSetting } from './list'
import { listOf, textOf, useScope, useSetting } from './scope'
import { useRename } from './use-rename'
import { useTyping } from './use-typing'

export const typeLabels: Record<Field['type'], string> = {
  text: 'Text',
  long_text: 'Long text',
  number: 'Number',
  boolean: 'Yes or no',
  date: 'Date',
  email: 'Email',
  choice: 'Choice',
  money: 'Money',
  datetime: 'Date and time',
  choices: 'Multiple choice',
  person: 'Person',
  file: 'File',
  lines: 'Line items',
  section: 'Section',
}

export function FormFields({ help }: { help: string }): ReactNode {
  return (
    <ListSetting path={['fields']} title="Form fields" noun="Field" help={help} blank={{ name: '', type: 'text' }}>
      {(path, field) => <FieldForm path={path} field={isObject(field) ? field : {}} />}
    </ListSetting>
  )
}

function FieldForm({ path, field }: { path: SettingPath; field: JsonObject }): ReactNode {
  const { index, settings, write } = useScope()
  const rename = useRename()
  const names = listOf(settings.fields).map((other) => readAt(other, ['name']))
  // Only a field that has no name yet takes one from its label: others may be read by theirs.
  const isUnnamed = useRef(false)

  function relabel(label: string): void {
    const { label: _, ...rest } = field
    write(path, { ...rest, ...(label && { label }), ...(isUnnamed.current && { name: nameFrom(label) }) }, 'typed')
  }

  function retype(type: string): void {
    const { min, max, options, ...rest } = field
    write(path, { ...rest, type })
  }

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
          rename={(name) => rename((file) => renameField(file, index, path.at(-1) as number, name))}
        />
        <ChoiceSetting path={[...path, 'type']} label="Type" options={typeLabels} onChoose={retype} />
      </div>
      {(field.type === 'number' || 'min' in field || 'max' in field) && (
        <div className="grid grid-cols-2 gap-2">
          <NumberSetting path={[...path, 'min']} label="Minimum" placeholder="None" />
          <NumberSetting path={[...path, 'max']} label="Maximum" placeholder="None" />
        </div>
      )}
      {(field.type === 'choice' || 'options' in field) && <Choices path={[...path, 'options']} />}
      <TextSetting path={[...path, 'help']} label="Help text" maxLength={1000} />
      <SwitchSetting path={[...path, 'required']} label="Required" />
    </>
  )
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

/** "Cost centre" gives `costCentre`. */
function nameFrom(label: string): string {
  const words = label.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []
  const name = words
    .map((word, index) => (index > 0 ? word.replace(/^./u, (first) => first.toUpperCase()) : word))
    .join('')
  return name.replace(/^(?=\p{N})/u, '_').slice(0, 64)
}
