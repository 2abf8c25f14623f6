import { Fragment, type ReactNode, useRef } from 'react'
import { SegmentedControl } from '@/components/ui/segmented-control'
import { Select } from '@/components/ui/select'
import {
  BLANK_ROW,
  type Comparison,
  type Condition,
  comparedShape,
  type Operator,
  operatorsFor,
  readCondition,
  suited,
  takesValue,
  writeCondition,
} from '@/lib/expression/condition'
import { inferShape } from '@/lib/expression/infer'
import { useData } from '../data/data-context'
import { useInsertTarget } from '../data/insert-target'
import { AddButton } from '../settings/list'
import { type Builder, type BuilderProps, BuilderSetting, type BuiltSettingProps } from './builder-setting'
import { FormulaInput } from './formula-input'
import { LiteralInput, OperandInput } from './operand-input'
import { Row, useLastRowFocus } from './rows'

const operatorNames: Record<Operator, string> = {
  '==': 'is',
  '!=': 'is not',
  '>': 'is more than',
  '>=': 'is at least',
  '<': 'is less than',
  '<=': 'is at most',
  includes: 'contains',
  '!includes': 'does not contain',
  startsWith: 'starts with',
  endsWith: 'ends with',
  isEmpty: 'is empty',
  '!isEmpty': 'is not empty',
  true: 'is yes',
  '!true': 'is no',
}
const dateNames = {
  ...operatorNames,
  '>': 'is after',
  '>=': 'is on or after',
  '<': 'is before',
  '<=': 'is on or before',
}

const joins = [
  { value: '&&', label: 'All of' },
  { value: '||', label: 'Any of' },
] as const

const builder: Builder<Condition> = {
  read: readCondition,
  write: writeCondition,
  misfit: 'It takes comparisons of fields that are all joined by && or all by ||, without comments.',
  Form: ConditionForm,
}

export function ConditionSetting(props: BuiltSettingProps): ReactNode {
  return <BuilderSetting builder={builder} usage="condition" {...props} />
}

function ConditionForm({ label, model, seesIteration, onChange }: BuilderProps<Condition>): ReactNode {
  const { join, rows } = model
  const { roots } = useData(seesIteration)
  const [list, changeAndFocus] = useLastRowFocus()
  const setRows = (next: Comparison[], how?: 'typed'): void => onChange({ join, rows: next }, how)
  const target = useInsertTarget({
    label,
    seesIteration,
    insert(field) {
      const row = suited({ ...BLANK_ROW, field }, inferShape(field, roots))
      changeAndFocus(() => setRows([...rows.filter((other) => other.field !== ''), row]), 'select')
    },
  })

  return (
    <div ref={list} className="grid grid-cols-1 gap-1.5" {...target}>
      {rows.length > 1 && (
        <SegmentedControl
          aria-label="Which must hold"
          className="h-7 text-xs"
          options={joins}
          value={join}
          onValueChange={(next) => onChange({ join: next, rows })}
        />
      )}
      {rows.map((row, place) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a row has no identity but its place
        <Fragment key={place}>
          {place > 0 && (
            <p className="flex items-center gap-2 text-xs text-muted-foreground after:h-px after:flex-1 after:bg-border">
              {join === '&&' ? 'and' : 'or'}
            </p>
          )}
          <Row
            title={`Comparison ${place + 1}`}
            onRemove={rows.length > 1 ? () => setRows(rows.toSpliced(place, 1)) : undefined}
          >
            <ComparisonForm
              row={row}
              seesIteration={seesIteration}
              onChange={(next, how) => setRows(rows.with(place, next), how)}
            />
          </Row>
        </Fragment>
      ))}
      <AddButton onClick={() => changeAndFocus(() => setRows([...rows, BLANK_ROW]), 'textarea')}>
        Add comparison
      </AddButton>
    </div>
  )
}

interface ComparisonFormProps {
  row: Comparison
  seesIteration?: boolean
  onChange(row: Comparison, how?: 'typed'): void
}

function ComparisonForm({ row, seesIteration, onChange }: ComparisonFormProps): ReactNode {
  const { field, operator, value, fallback } = row
  const { roots } = useData(seesIteration)
  const shape = inferShape(field, roots)
  const names = shape.format === 'date' ? dateNames : operatorNames

  /** The row before its field was typed in. The names on the way are of other types, and must not change it for good. */
  const typing = useRef<{ before: Comparison; latest: Comparison }>(undefined)

  function changeField(next: string, how?: 'typed'): void {
    const before = typing.current?.latest === row ? typing.current.before : row
    const latest = suited({ ...before, field: next }, inferShape(next, roots))
    typing.current = { before, latest }
    onChange(latest, how)
  }

  return (
    <>
      <FormulaInput
        isPart
        label="Field"
        language="expression"
        placeholder="Type or pick a field"
        source={field}
        seesIteration={seesIteration}
        onChange={changeField}
      />
      <div className="flex flex-wrap gap-1.5">
        <Select
          aria-label="Operator"
          className="flex-[1_0_8rem]"
          value={operator}
          onChange={({ target }) => onChange(suited({ ...row, operator: target.value as Operator }, shape))}
        >
          {[...new Set([...operatorsFor(shape), operator])].map((option) => (
            <option key={option} value={option}>
              {names[option]}
            </option>
          ))}
        </Select>
        {takesValue(operator) && (
          <div
            className={
              value.kind === 'expression' || shape.format ? 'min-w-0 flex-[9_1_14rem]' : 'min-w-0 flex-[9_1_8rem]'
            }
          >
            <OperandInput
              label="Value"
              operand={value}
              shape={comparedShape(shape, operator)}
              seesIteration={seesIteration}
              onChange={(next, how) => onChange({ ...row, value: next }, how)}
            />
          </div>
        )}
      </div>
      {fallback && fallback.kind !== 'null' && (
        <div className="grid grid-cols-[auto_minmax(0,1fr)] items-center gap-2 text-xs text-muted-foreground">
          If missing, it counts as
          <LiteralInput
            label="If missing"
            operand={fallback}
            shape={shape}
            onChange={(next, how) => onChange({ ...row, fallback: next }, how)}
          />
        </div>
      )}
    </>
  )
}
