import type { ReactNode } from 'react'
import { Input } from '@/components/ui/input'
import { Select } from '@/components/ui/select'
import { type Json, JsonError, parseJson, typeOf, writeJson } from '@/lib/value'
import type { JsonType } from '@/lib/value/json'
import { refuseName } from '@/lib/workflow/edit-rules'
import { freeName } from '@/lib/workflow/edits'
import type { SettingPath } from '@/lib/workflow/setting-path'
import { ChoiceSetting, MONO, SettingField } from '../settings/controls'
import { RecordSetting } from '../settings/list'
import { useSetting } from '../settings/scope'
import { useTyping } from '../settings/use-typing'

const types: Record<JsonType, { label: string; blank: Json; example?: string }> = {
  number: { label: 'Number', blank: 0, example: 'a number' },
  text: { label: 'Text', blank: '' },
  boolean: { label: 'Yes or no', blank: false },
  list: { label: 'List', blank: [], example: 'a list, such as ["a", "b"]' },
  object: { label: 'Object', blank: {}, example: 'an object, such as { "a": 1 }' },
  null: { label: 'Empty', blank: null },
}
const typeLabels = Object.fromEntries(Object.entries(types).map(([type, { label }]) => [type, label]))

export function Variables(): ReactNode {
  return (
    <RecordSetting
      path={['vars']}
      title="Variables"
      noun="Variable"
      help="Each request has its own. An Update changes them, and any node reads them as vars.name."
      blank={(taken) => [freeName('variable', taken), 0]}
      refuseName={refuseName}
    >
      {(path, value) => <FirstValue path={path} value={value} />}
    </RecordSetting>
  )
}

function FirstValue({ path, value }: { path: SettingPath; value: Json }): ReactNode {
  const { set } = useSetting(path)
  const type = typeOf(value)
  const { control, refusal } = useTyping(
    typeof value === 'string' ? value : writeJson(value),
    (text) => set(type === 'text' ? text : parseJson(text), 'typed'),
    (text) => (type === 'text' || typeWritten(text) === type ? undefined : `This must be ${types[type].example}.`),
  )
  return (
    <div className="grid grid-cols-2 gap-2">
      <ChoiceSetting
        path={[...path, 'type']}
        label="Type"
        options={typeLabels}
        shown={type}
        onChoose={(next) => set(types[next as JsonType].blank)}
      />
      {type !== 'null' && (
        <SettingField path={[...path, 'value']} label="First value" error={refusal}>
          {type === 'boolean' ? (
            <Select value={String(value)} onChange={({ target }) => set(target.value === 'true')}>
              <option value="false">No</option>
              <option value="true">Yes</option>
            </Select>
          ) : (
            <Input autoComplete="off" spellCheck={false} className={MONO} {...control} />
          )}
        </SettingField>
      )}
    </div>
  )
}

function typeWritten(text: string): JsonType | undefined {
  try {
    return typeOf(parseJson(text))
  } catch (error) {
    if (error instanceof JsonError) return undefined
    throw error
  }
}
