import { type ReactNode, useState } from 'react'
import { type Entry, readParameter, writeParameter } from '@/lib/nodes/call/entries'
import { type Member, type Operation, settingOf } from '@/lib/nodes/call/operation'
import { isObject } from '@/lib/value'
import { Section } from '../settings/list'
import { textOf, useScope, useSetting } from '../settings/scope'
import { EntryField } from './entry-field'
import { AddMember, shownAtOnce, useFocusOnAdded } from './members'
import { StraySetting } from './stray-setting'

export function ParametersSetting({ operation }: { operation: Operation }): ReactNode {
  const { settings, write } = useScope()
  const [rows, addAndFocus] = useFocusOnAdded()
  const all = operation.parameters.map((parameter) => ({ ...parameter, name: settingOf(parameter, operation) }))
  const fixed = shownAtOnce(all).map(({ name }) => name)
  const names = [...new Set([...fixed, ...Object.keys(isObject(settings.parameters) ? settings.parameters : {})])]
  if (all.length === 0 && names.length === 0) return null

  return (
    <Section title="Parameters">
      <div ref={rows} className="grid grid-cols-1 gap-3 empty:hidden">
        {names.map((name) => {
          const parameter = all.find((other) => other.name === name)
          if (!parameter) return <StraySetting key={name} path={['parameters', name]} />
          return <ParameterSetting key={name} parameter={parameter} isFixed={fixed.includes(name)} />
        })}
      </div>
      <AddMember
        noun="parameter"
        members={all}
        shown={names}
        onAdd={(name) => addAndFocus(() => write(['parameters', name], ''))}
      />
    </Section>
  )
}

function ParameterSetting({ parameter, isFixed }: { parameter: Member; isFixed: boolean }): ReactNode {
  const path = ['parameters', parameter.name]
  const { value, error, set } = useSetting(path)
  const text = textOf(value)
  // The entry is kept, since items that are not filled in yet cannot be read back from the text.
  const [held, setHeld] = useState(() => ({ text, entry: readParameter(text, parameter) }))
  if (held.text !== text) setHeld({ text, entry: readParameter(text, parameter) })

  function change(entry: Entry, how?: 'typed'): void {
    const written = writeParameter(entry, parameter)
    setHeld({ text: written, entry })
    if (written !== text) set(isFixed && written === '' ? undefined : written, how)
  }

  return (
    <div data-setting={path.join('.')} className="min-w-0">
      <EntryField
        type={parameter}
        entry={held.entry}
        error={error && text === '' ? 'This needs a value.' : error}
        onChange={change}
        onRemove={isFixed ? undefined : () => set(undefined)}
      />
    </div>
  )
}
