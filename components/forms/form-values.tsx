'use client'

// Submitted values, for reading.
import { Paperclip } from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { cn } from '@/components/ui/cn'
import { JsonView } from '@/components/ui/json-view'
import { limits } from '@/lib/limits'
import { describeValue, type Field, type FileValue, isAlwaysGiven, labelOf } from '@/lib/nodes/fields'
import { isFileValue } from '@/lib/nodes/form/complaint'
import { downloadPath, usePeopleMatching } from '@/lib/queries/forms'
import { formatBytes, isNumeric, type Json, type JsonObject, own } from '@/lib/value'
import { rowsIn } from './entries'
import { useRegion } from './viewer'

/** With no fields, the values go by their keys. */
export function FormValues({ fields, values }: { fields: Field[]; values: JsonObject }): ReactNode {
  const keys = Object.keys(values)
  if (fields.length === 0 && keys.length > limits.jsonView.rowsAtOnce) return <JsonView value={values} />
  const listed = fields.length > 0 ? fields : keys.map((name): Field => ({ name, type: 'text', required: false }))
  const parts = partsOf(listed, values)
  if (parts.length === 0) return <p className="text-muted-foreground">No values.</p>

  return (
    <div className="@container grid grid-cols-1 gap-4">
      {parts.map(({ section, members }) => (
        <div key={section?.name ?? ''} className="grid grid-cols-1 gap-2.5 not-first:border-t not-first:pt-4">
          {section && <h3 className="wrap-anywhere font-medium">{labelOf(section)}</h3>}
          <dl className="grid grid-cols-1 gap-3 @sm:gap-2.5">
            {members.map((field) => (
              <div
                key={field.name}
                className={cn(
                  'grid grid-cols-1 gap-x-4',
                  field.type === 'lines' ? 'gap-y-1.5' : '@sm:grid-cols-[minmax(0,2fr)_minmax(0,3fr)]',
                )}
              >
                <dt className="wrap-anywhere text-muted-foreground">{labelOf(field)}</dt>
                <dd>
                  <FieldValue field={field} value={own(values, field.name)} />
                </dd>
              </div>
            ))}
          </dl>
        </div>
      ))}
    </div>
  )
}

/** A field that is not always shown is left out while it is empty, and so is a section with nothing under it. */
function partsOf(fields: Field[], values: JsonObject): { section?: Field; members: Field[] }[] {
  const parts: ReturnType<typeof partsOf> = [{ members: [] }]
  for (const field of fields) {
    const { section, members = [] } = parts.at(-1) ?? {}
    if (field.type === 'section') parts.push({ section: field, members: [] })
    else if (Object.hasOwn(values, field.name) || !(field.showIf || section?.showIf)) members.push(field)
  }
  return parts.filter(({ members }) => members.length > 0)
}

export function SectionHeading({ section, error }: { section: Field; error?: string }): ReactNode {
  return (
    <div className="-mb-1 not-first:border-t not-first:pt-5">
      <h2 className="wrap-anywhere text-base font-semibold">{labelOf(section)}</h2>
      {section.help && <p className="wrap-anywhere mt-0.5 text-muted-foreground">{section.help}</p>}
      {error && (
        <p role="alert" className="text-xs text-danger">
          {error}
        </p>
      )}
    </div>
  )
}

export function FieldValue({ field, value }: { field: Field; value: Json | undefined }): ReactNode {
  const { locale, timeZone } = useRegion()
  const items = Array.isArray(value) ? value : [value]
  if (value === undefined || value === null || value === '' || items.length === 0) {
    return <span className="text-muted-foreground">—</span>
  }
  if (field.type === 'lines') return <Lines field={field} rows={rowsIn(value)} />
  if (field.type === 'person' && typeof value === 'string') return <PersonName email={value} />
  if (field.type === 'file' || field.type === 'choices') {
    return (
      <span className={cn('flex min-w-0 gap-1', field.type === 'file' ? 'flex-col' : 'flex-wrap')}>
        {items.map((item) =>
          isFileValue(item) ? (
            <FileLink key={item.id + item.name} file={item} />
          ) : (
            <Badge key={String(item)} className="h-auto min-h-5 whitespace-normal">
              <span className="wrap-anywhere">{String(item)}</span>
            </Badge>
          ),
        )}
      </span>
    )
  }
  if (typeof value === 'object' || String(value).length > limits.commentLength) return <JsonView value={value} />
  // A number that no field describes may be an id or a year, so its digits are not grouped.
  const text = isNumeric(value) && field.type === 'text' ? String(value) : describeValue(field, value, locale, timeZone)
  return <span className="wrap-anywhere whitespace-pre-wrap tabular-nums">{text}</span>
}

export function usePersonName(email: string): string | undefined {
  const { data } = usePeopleMatching(/^\S+@\S+\.\S+$/.test(email) ? email : undefined)
  return data?.find((person) => person.email === email)?.name
}

function PersonName({ email }: { email: string }): ReactNode {
  const name = usePersonName(email)
  return (
    <span className="wrap-anywhere">
      {name} <span className={name && 'text-xs text-muted-foreground'}>{email}</span>
    </span>
  )
}

/** A file from a preview or a test has no id, and nothing to download. */
export function FileLink({ file }: { file: FileValue }): ReactNode {
  return (
    <span className="flex min-w-0 items-center gap-1.5">
      <Paperclip aria-hidden className="size-3.5 shrink-0 text-muted-foreground" />
      {file.id ? (
        <a href={downloadPath(file)} download title={file.name} className="truncate text-link hover:underline">
          {file.name}
        </a>
      ) : (
        <span className="truncate">{file.name}</span>
      )}
      <span className="shrink-0 text-xs text-muted-foreground">{formatBytes(file.size)}</span>
    </span>
  )
}

/** A table, which becomes a card for each row where it is narrow. */
function Lines({ field, rows }: { field: Field; rows: JsonObject[] }): ReactNode {
  const all = field.fields ?? []
  const columns = all.filter((column) => isAlwaysGiven(column, all) || rows.some((row) => column.name in row))
  const alignment = ({ type }: Field): string =>
    type === 'number' || type === 'money' ? 'text-right **:whitespace-nowrap' : 'text-right @md:text-left'
  return (
    <div className="@container overflow-x-auto rounded-lg border">
      <table aria-label={labelOf(field)} className="w-full @max-md:block">
        <thead className="border-b bg-muted text-xs text-muted-foreground @max-md:hidden">
          <tr>
            {columns.map((column) => (
              <th key={column.name} scope="col" className={cn('max-w-40 px-3 py-1.5 font-medium', alignment(column))}>
                {labelOf(column)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="divide-y @max-md:block">
          {rows.map((row, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: rows have no identity but their place
            <tr key={index} className="@max-md:grid @max-md:grid-cols-1 @max-md:gap-1 @max-md:p-3">
              {columns.map((column) => (
                <td
                  key={column.name}
                  className={cn('justify-between gap-4 align-top @max-md:flex @md:px-3 @md:py-2', alignment(column))}
                >
                  <span className="wrap-anywhere whitespace-normal! text-left text-muted-foreground @md:hidden">
                    {labelOf(column)}
                  </span>
                  <FieldValue field={column} value={own(row, column.name)} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  )
}
