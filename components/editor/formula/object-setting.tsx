import type { ReactNode } from 'react'
import { Input } from '@/components/ui/input'
import { type ObjectRow, readRows, writeRows } from '@/lib/expression/object-rows'
import { freeName } from '@/lib/workflow/edits'
import { useInsertTarget } from '../data/insert-target'
import { MONO } from '../settings/controls'
import { AddButton } from '../settings/list'
import { type Builder, type BuilderProps, BuilderSetting, type BuiltSettingProps } from './builder-setting'
import { OperandInput } from './operand-input'
import { Row, useLastRowFocus } from './rows'

const builder: Builder<ObjectRow[]> = {
  read: readRows,
  write: writeRows,
  misfit: 'It takes an object such as { total: input.amount }, without spreads, computed keys or comments.',
  Form: ObjectForm,
}

/** An expression that mostly gives an object. */
export function ObjectSetting(props: BuiltSettingProps): ReactNode {
  return <BuilderSetting builder={builder} rows={3} {...props} />
}

function ObjectForm({ label, model: rows, seesIteration, onChange }: BuilderProps<ObjectRow[]>): ReactNode {
  const [list, changeAndFocus] = useLastRowFocus()
  const names = rows.map(({ name }) => name)
  const nameFor = (reference: string): string =>
    freeName(reference.match(/[\p{L}_][\p{L}\p{N}_]*/gu)?.at(-1) ?? 'value', names)
  const add = (name: string, text: string): void =>
    changeAndFocus(() => onChange([...rows, { name, value: { kind: 'expression', text } }]), 'input')
  const target = useInsertTarget({ label, seesIteration, insert: (reference) => add(nameFor(reference), reference) })

  return (
    <div ref={list} className="grid grid-cols-1 gap-2" {...target}>
      {rows.map(({ name, value }, place) => {
        const isOverridden = name !== '' && names.lastIndexOf(name) !== place
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: the name changes as it is typed, and the row must stay
          <Row key={place} title={`Row ${place + 1}`} onRemove={() => onChange(rows.toSpliced(place, 1))}>
            <div className="grid grid-cols-1 items-start gap-1 @max-sm:border-l-2 @max-sm:pl-2 @sm:grid-cols-[8rem_minmax(0,1fr)]">
              <Input
                aria-label="Name"
                aria-invalid={isOverridden || (name === '' && value.text !== '') || undefined}
                placeholder="Name"
                autoComplete="off"
                autoCapitalize="off"
                spellCheck={false}
                className={MONO}
                value={name}
                onChange={({ target: typedIn }) => onChange(rows.with(place, { name: typedIn.value, value }), 'typed')}
              />
              <OperandInput
                label="Value"
                operand={value}
                seesIteration={seesIteration}
                onChange={(next, how) => {
                  const isPicked = !how && next.kind === 'expression' && next.text !== ''
                  onChange(rows.with(place, { name: name || (isPicked ? nameFor(next.text) : ''), value: next }), how)
                }}
              />
            </div>
            {isOverridden && <p className="text-xs text-danger">A later row has this name, and takes its place.</p>}
          </Row>
        )
      })}
      <AddButton onClick={() => add('', '')}>Add row</AddButton>
    </div>
  )
}
