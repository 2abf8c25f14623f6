'use client'

import type { ReactNode } from 'react'
import { Callout } from '@/components/ui/callout'
import { Checkbox } from '@/components/ui/checkbox'
import { Field as Labelled } from '@/components/ui/field'
import { RowProblems } from '@/components/ui/some-of'
import { Table, TableBody, TableCell, TableHead, TableHeader, TableRow } from '@/components/ui/table'
import { Time } from '@/components/ui/time'
import { counted } from '@/lib/counted'
import { describeValue, type Field, labelOf } from '@/lib/nodes/fields'
import type { BulkPreview } from '@/lib/server/services/bulk-starts/views'
import { own } from '@/lib/value'

const TWINS_NAMED = 10

export function Preview({ preview, fields }: { preview: BulkPreview; fields: Field[] }): ReactNode {
  const { errors, errorCount, ignoredColumns, twins, startLimit } = preview
  return (
    <>
      {ignoredColumns.length > 0 && (
        <Callout tone="warning">These columns fill no field, and are left out: {ignoredColumns.join(', ')}.</Callout>
      )}
      {twins.length > 0 && (
        <Callout tone="warning">
          The same as an earlier row, and started all the same: row {twins.slice(0, TWINS_NAMED).join(', ')}
          {twins.length > TWINS_NAMED && ` and ${twins.length - TWINS_NAMED} more`}.
        </Callout>
      )}
      {startLimit && (
        <Callout tone="warning">
          One person can start {startLimit}. The other rows are held until you try again.
        </Callout>
      )}
      {errorCount > 0 ? (
        <>
          <Callout tone="danger" title={counted(errorCount, 'error')}>
            Nothing starts while a row has an error. Mend the file, and choose it again.
          </Callout>
          <RowProblems problems={errors} />
        </>
      ) : (
        <Sample preview={preview} fields={fields} />
      )}
    </>
  )
}

function Sample({ preview, fields }: { preview: BulkPreview; fields: Field[] }): ReactNode {
  const { sample, total } = preview
  const { locale, timeZone } = Intl.DateTimeFormat().resolvedOptions()
  const shown = preview.columns.map(
    ({ field: name }): Field => fields.find((field) => field.name === name) ?? { name, type: 'text', required: false },
  )
  return (
    <div className="rounded-lg border">
      <Table aria-label="The first rows">
        <TableHeader>
          <tr>
            <TableHead className="w-0">Row</TableHead>
            {shown.map((field) => (
              <TableHead key={field.name}>{labelOf(field)}</TableHead>
            ))}
          </tr>
        </TableHeader>
        <TableBody>
          {sample.map(({ row, input }) => (
            <TableRow key={row}>
              <TableCell className="text-muted-foreground">{row}</TableCell>
              {shown.map((field) => (
                <TableCell key={field.name}>{describeValue(field, own(input, field.name), locale, timeZone)}</TableCell>
              ))}
            </TableRow>
          ))}
        </TableBody>
      </Table>
      {total > sample.length && (
        <p className="border-t px-4 py-2 text-xs text-muted-foreground">
          And {counted(total - sample.length, 'more row')}, all without errors.
        </p>
      )}
    </div>
  )
}

interface RepeatsProps {
  preview: BulkPreview
  startsAgain: boolean
  onChange: (startsAgain: boolean) => void
}

export function Repeats({ preview: { repeats, total }, startsAgain, onChange }: RepeatsProps): ReactNode {
  if (!repeats) return null
  const which = repeats.count === total ? 'all' : repeats.count.toLocaleString('en')
  return (
    <Callout tone="warning" title={`You have sent ${which} of these rows before`}>
      <p>
        They were in{' '}
        <a href={`?run=${repeats.bulk}`} className="text-link underline">
          a file from <Time value={repeats.at} />
        </a>
        , and are skipped unless you say otherwise.
      </p>
      <Labelled inline label="Start them again" className="mt-2">
        <Checkbox checked={startsAgain} onCheckedChange={(checked) => onChange(checked === true)} />
      </Labelled>
    </Callout>
  )
}
