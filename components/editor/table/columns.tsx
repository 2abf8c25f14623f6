// The settings of a table's columns, in the panel and over the grid.
import { ArrowDown, ArrowLeft, ArrowRight, ArrowUp, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { limits } from '@/lib/limits'
import { inputTypes, type OutputType, outputColumn } from '@/lib/nodes/table/config'
import { addColumn, moveColumn, removeColumn, type Side } from '@/lib/nodes/table/edits'
import { renameResult } from '@/lib/workflow/renames'
import { ChoiceSetting, NameSetting, TextSetting } from '../settings/controls'
import { FormulaSetting } from '../settings/formula'
import { AddButton, IconButton, ItemCard, Items } from '../settings/list'
import { useScope } from '../settings/scope'
import { useRename } from '../settings/use-rename'
import type { TableEditing } from './use-table'

export const typeLabels: Record<OutputType, string> = {
  text: 'Text',
  number: 'Number',
  date: 'Date',
  boolean: 'Yes or no',
  person: 'Person',
  people: 'People',
}

export const typesOn: Record<Side, Record<string, string>> = {
  inputs: Object.fromEntries(inputTypes.map((type) => [type, typeLabels[type]])),
  outputs: typeLabels,
}

export const nouns: Record<Side, string> = { inputs: 'Condition', outputs: 'Result' }

const helps: Record<Side, string> = {
  inputs: 'The values that a row is tried on.',
  outputs: 'What a row gives to the steps after it.',
}

interface ColumnProps {
  editing: TableEditing
  side: Side
  index: number
}

export function ColumnList({ editing, side }: Omit<ColumnProps, 'index'>): ReactNode {
  const { table, change } = editing
  const adder = table[side].length < limits.table.columns && (
    <AddButton onClick={() => change(addColumn(table, side))}>Add {nouns[side].toLowerCase()}</AddButton>
  )
  return (
    <Items path={[side]} title={`${nouns[side]}s`} help={helps[side]} adder={adder}>
      {table[side].map((_, index) => {
        const [title, column] = [`${nouns[side]} ${index + 1}`, { editing, side, index }]
        return (
          <ItemCard key={title} title={title} tools={<ColumnTools {...column} />}>
            <ColumnFields {...column} />
          </ItemCard>
        )
      })}
    </Items>
  )
}

interface ColumnToolsProps extends ColumnProps {
  isAcross?: boolean
  onDone?: () => void
}

export function ColumnTools({ editing, side, index, isAcross, onDone }: ColumnToolsProps): ReactNode {
  const { table, change } = editing
  const { length } = table[side]
  const tools = [
    index > 0 && {
      ...(isAcross ? { icon: ArrowLeft, label: 'Move left' } : { icon: ArrowUp, label: 'Move up' }),
      edit: () => moveColumn(table, side, index, index - 1),
    },
    index < length - 1 && {
      ...(isAcross ? { icon: ArrowRight, label: 'Move right' } : { icon: ArrowDown, label: 'Move down' }),
      edit: () => moveColumn(table, side, index, index + 1),
    },
    length > 1 && { icon: X, label: 'Remove column', edit: () => removeColumn(table, side, index) },
  ].filter((tool) => tool !== false)
  return tools.map(({ edit, ...tool }) => (
    <IconButton
      key={tool.label}
      {...tool}
      onClick={() => {
        change(edit())
        onDone?.()
      }}
    />
  ))
}

export function ColumnFields({ editing: { table }, side, index }: ColumnProps): ReactNode {
  const node = useScope().index
  const rename = useRename()

  function refuse(name: string): string | undefined {
    if (table.outputs.some((other) => other.name === name)) return 'Another result has this name.'
    const issue = outputColumn.safeParse({ name }).error?.issues[0]
    return issue && `This ${issue.message}.`
  }

  return (
    <>
      <div className="grid grid-cols-[minmax(0,1fr)_7rem] gap-2">
        {side === 'inputs' ? (
          <TextSetting path={[side, index, 'label']} label="Label" />
        ) : (
          <NameSetting
            path={[side, index, 'name']}
            label="Name"
            name={table.outputs[index]?.name ?? ''}
            isRead
            refuse={refuse}
            rename={(name) => rename((file) => renameResult(file, node, index, name))}
          />
        )}
        <ChoiceSetting path={[side, index, 'type']} label="Type" options={typesOn[side]} fallback="text" />
      </div>
      {side === 'inputs' && (
        <FormulaSetting path={[side, index, 'value']} label="Value" language="expression" placeholder="input.amount" />
      )}
    </>
  )
}
