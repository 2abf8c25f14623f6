import { useMutation } from '@tanstack/react-query'
import { type ReactNode, useMemo, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Dialog, DialogClose } from '@/components/ui/dialog'
import { Field } from '@/components/ui/field'
import { Select } from '@/components/ui/select'
import { RowProblems } from '@/components/ui/some-of'
import { SpreadsheetDrop } from '@/components/ui/spreadsheet-drop'
import { Table, TableBody, TableCell, TableHead, TableHeader, TableRow } from '@/components/ui/table'
import { readSpreadsheetAction } from '@/lib/actions/sheets'
import { counted } from '@/lib/counted'
import { headingsOf } from '@/lib/nodes/table/config'
import { importTable, type TableImport } from '@/lib/nodes/table/import'
import { guessTargets, knownTarget, type Target } from '@/lib/nodes/table/mapping'
import { unwrap } from '@/lib/queries/client'
import { likeliestSheet, type Records, recordsOf } from '@/lib/sheet/headings'
import type { Sheet } from '@/lib/sheet/sheet'
import type { Notation } from '@/lib/sheet/values'
import { Section } from '../settings/list'
import { ColumnMapping } from './column-mapping'
import type { TableEditing } from './use-table'

interface Choice {
  sheet: number
  records: Records
  targets: Target[]
  notation: Notation
}

const ROWS_SHOWN = 5

const notations = [
  { key: 'decimalMark', label: 'Numbers are written', options: { '.': '1,234.50', ',': '1.234,50' } },
  { key: 'dateOrder', label: 'Dates are written', options: { day: '31/12/2026', month: '12/31/2026' } },
] as const

export function ImportDialog({ editing, onClose }: { editing: TableEditing; onClose(): void }): ReactNode {
  const { table, change } = editing
  const [choice, setChoice] = useState<Choice>()
  const isKnown = (heading: string): boolean => knownTarget(table, heading) !== null

  function chooseSheet(sheets: Sheet[], sheet = likeliestSheet(sheets, isKnown)): void {
    const records = recordsOf(sheets[sheet] as Sheet, isKnown)
    setChoice({ sheet, records, targets: guessTargets(table, records), notation: {} })
  }
  const read = useMutation({
    mutationFn: (file: File) => unwrap(readSpreadsheetAction(file)),
    onMutate: () => setChoice(undefined),
    onSuccess: (sheets) => chooseSheet(sheets),
  })
  const sheets = read.data ?? []
  const result = useMemo(
    () => choice && importTable(table, choice.records, choice.targets, choice.notation),
    [table, choice],
  )
  const ready = result && result.faults.length + result.problems.length === 0 ? result.table : undefined

  const footer = (
    <>
      <DialogClose>
        <Button>Cancel</Button>
      </DialogClose>
      <Button
        variant="primary"
        disabled={!ready}
        onClick={() => {
          if (ready) change(ready)
          onClose()
        }}
      >
        {ready ? `Replace with ${counted(ready.rows.length, 'row')}` : 'Replace rows'}
      </Button>
    </>
  )
  return (
    <Dialog
      open
      size="lg"
      onOpenChange={onClose}
      title="Import rows"
      description="The file's rows replace the table's once you confirm, and you can undo that."
      footer={footer}
      bodyClassName="grid grid-cols-1 content-start gap-4"
    >
      <SpreadsheetDrop file={read.variables} isReading={read.isPending} onChoose={read.mutate} />
      {read.error && <Callout tone="danger">{read.error.message}</Callout>}
      {choice && result && (
        <>
          <div className="grid gap-3 empty:hidden sm:grid-cols-3">
            {sheets.length > 1 && (
              <Field label="Sheet">
                <Select value={choice.sheet} onChange={({ target }) => chooseSheet(sheets, Number(target.value))}>
                  {sheets.map(({ name }, index) => (
                    <option key={name} value={index}>
                      {name}
                    </option>
                  ))}
                </Select>
              </Field>
            )}
            {notations.map(({ key, label, options }) => {
              const isUsed = choice.targets.some((target) => target?.type === (key === 'dateOrder' ? 'date' : 'number'))
              if (!isUsed || (result.problems.length === 0 && !choice.notation[key])) return null
              const choose = (value: string): void =>
                setChoice({ ...choice, notation: { ...choice.notation, [key]: value || undefined } })
              return (
                <Field key={key} label={label}>
                  <Select value={choice.notation[key] ?? ''} onChange={({ target }) => choose(target.value)}>
                    <option value="">As the file shows</option>
                    {Object.entries(options).map(([value, example]) => (
                      <option key={value} value={value}>
                        {example}
                      </option>
                    ))}
                  </Select>
                </Field>
              )
            })}
          </div>
          <ColumnMapping table={table} {...choice} onChange={(targets) => setChoice({ ...choice, targets })} />
          <Outcome result={result} />
        </>
      )}
    </Dialog>
  )
}

function Outcome({ result: { table, faults, problems, dropped } }: { result: TableImport }): ReactNode {
  if (faults.length > 0) return <Callout tone="danger">{faults.join(' ')}</Callout>
  if (problems.length > 0) {
    return (
      <Section
        title={counted(problems.length, 'error')}
        help="Mend them in the file, or change how its columns are read."
      >
        <RowProblems problems={problems} />
      </Section>
    )
  }
  const shown = table.rows.slice(0, ROWS_SHOWN).map((cells, row) => ({ cells, row }))
  const columns = headingsOf(table).map((heading, column) => ({ heading, column }))
  return (
    <Section
      title="Preview"
      help={table.rows.length > ROWS_SHOWN && `The first ${ROWS_SHOWN} of ${table.rows.length} rows.`}
    >
      {dropped.length > 0 && (
        <Callout tone="warning">The table loses the columns that the file does not fill: {dropped.join(', ')}.</Callout>
      )}
      <div className="rounded-lg border">
        <Table>
          <TableHeader>
            <TableRow>
              {columns.map(({ heading, column }) => (
                <TableHead key={column}>{heading}</TableHead>
              ))}
            </TableRow>
          </TableHeader>
          <TableBody>
            {shown.map(({ cells, row }) => (
              <TableRow key={row}>
                {columns.map(({ column }) => (
                  <TableCell key={column} className="h-8">
                    {cells[column] || (column < table.inputs.length && <i className="text-muted-foreground">any</i>)}
                  </TableCell>
                ))}
              </TableRow>
            ))}
          </TableBody>
        </Table>
      </div>
    </Section>
  )
}
