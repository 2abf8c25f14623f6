// A plain value of any type, lists and objects included, without any JSON to type.
import { type ReactNode, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Input } from '@/components/ui/input'
import { Select } from '@/components/ui/select'
import { isNumberText, writeOperand } from '@/lib/expression/operand'
import { abridge } from '@/lib/expression/preview'
import { type Json, type JsonObject, parseNumber, typeOf, writeJson } from '@/lib/value'
import type { JsonType } from '@/lib/value/json'
import { freeName } from '@/lib/workflow/edits'
import { renameKey, type SettingPath } from '@/lib/workflow/setting-path'
import { ChoiceSetting, SettingField } from './controls'
import { ListSetting, RecordSetting } from './list'
import { useSetting } from './scope'
import { useTyping } from './use-typing'

const types: Record<JsonType, { label: string; blank: Json }> = {
  number: { label: 'Number', blank: 0 },
  text: { label: 'Text', blank: '' },
  boolean: { label: 'Yes or no', blank: false },
  list: { label: 'List', blank: [] },
  object: { label: 'Object', blank: {} },
  null: { label: 'Empty', blank: null },
}
const typeLabels = Object.fromEntries(Object.entries(types).map(([type, { label }]) => [type, label]))
/** A list or object that is longer than this, written out, is folded at first. */
const FOLDED_LENGTH = 80
const MOST_DIGITS = 300

interface ValueProps {
  path: SettingPath
  label: string
  value: Json
}

export function ValueSetting({ path, label, value }: ValueProps): ReactNode {
  const { set } = useSetting(path)
  const type = typeOf(value)
  return (
    <>
      <div className="grid grid-cols-2 gap-2">
        <ChoiceSetting
          path={[...path, 'type']}
          label="Type"
          options={typeLabels}
          shown={type}
          onChoose={(next) => set(types[next as JsonType].blank)}
        />
        {typeof value !== 'object' && <PlainValue {...{ path, label, value }} />}
      </div>
      {(type === 'list' || type === 'object') && <Content {...{ path, value }} />}
    </>
  )
}

function PlainValue({ path, label, value }: ValueProps): ReactNode {
  const { set } = useSetting(path)
  const isText = typeof value === 'string'
  const { control, refusal } = useTyping(
    isText ? value : writeJson(value),
    (text) => set(isText ? text : parseNumber(writeOperand({ kind: 'number', text })), 'typed'),
    (text) => (isText || (isNumberText(text) && text.length <= MOST_DIGITS) ? undefined : 'This must be a number.'),
  )
  return (
    <SettingField path={[...path, 'value']} label={label} error={refusal}>
      {typeof value === 'boolean' ? (
        <Select value={String(value)} onChange={({ target }) => set(target.value === 'true')}>
          <option value="false">No</option>
          <option value="true">Yes</option>
        </Select>
      ) : (
        <Input autoComplete="off" {...control} />
      )}
    </SettingField>
  )
}

function Content({ path, value }: Omit<ValueProps, 'label'>): ReactNode {
  const { set } = useSetting(path)
  const summary = abridge(value, FOLDED_LENGTH)
  const [isFolded, setIsFolded] = useState(summary.endsWith('…'))
  const inner = (innerPath: SettingPath, held: Json): ReactNode => (
    <ValueSetting path={innerPath} label="Value" value={held} />
  )

  if (isFolded) {
    return (
      <div className="flex items-center gap-2">
        <code className="min-w-0 flex-1 truncate text-xs text-muted-foreground">{summary}</code>
        <Button size="sm" onClick={() => setIsFolded(false)}>
          Edit
        </Button>
      </div>
    )
  }
  if (Array.isArray(value)) {
    return (
      <ListSetting path={path} title="Items" noun="Item" blank={types[typeOf(value.at(-1) ?? '')].blank}>
        {inner}
      </ListSetting>
    )
  }
  return (
    <RecordSetting
      path={path}
      title="Entries"
      noun="Entry"
      blank={(taken) => [freeName('name', taken), '']}
      refuseName={(name) => (name ? undefined : 'Give it a name.')}
      rename={(from, to) => set(renameKey(value as JsonObject, from, to))}
    >
      {inner}
    </RecordSetting>
  )
}
