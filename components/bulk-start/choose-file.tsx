'use client'

import { useMutation } from '@tanstack/react-query'
import { Download } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Card, CardContent, CardFooter, CardHeader } from '@/components/ui/card'
import { SpreadsheetDrop } from '@/components/ui/spreadsheet-drop'
import { counted } from '@/lib/counted'
import { templateHeadings, unfillableIn } from '@/lib/nodes/form/sheet-columns'
import { hasCode, postFile, type Query } from '@/lib/queries/client'
import type { BulkPreview, BulkStartView } from '@/lib/server/services/bulk-starts/views'
import type { FormView } from '@/lib/server/services/workflows/views'
import { Preview, Repeats } from './preview'
import { type Reading, ReadingChoices } from './reading-choices'

interface Source {
  file: File
  reading: Reading
}

const OUTDATED = ['stale_preview', 'invalid_rows', 'repeated_rows', 'nothing_new']

export function ChooseFile({ form, onConfirmed }: { form: FormView; onConfirmed: (id: string) => void }): ReactNode {
  const { key, state, fields } = form
  const path = `/workflows/${key}/bulk-starts`
  const [startsRepeats, setStartsRepeats] = useState(false)
  const preview = useMutation({
    mutationFn: ({ file, reading }: Source) => postFile<BulkPreview>(`${path}/preview`, reading, file),
    onMutate: () => setStartsRepeats(false),
  })
  const { data: shown, variables: source } = preview
  const confirm = useMutation({
    mutationFn: ({ file, query }: { file: File; query: Query }) => postFile<BulkStartView>(path, query, file),
    onSuccess: ({ id }) => onConfirmed(id),
    onError: (error) => source && OUTDATED.some((code) => hasCode(error, code)) && preview.mutate(source),
  })

  function look(next: Source): void {
    confirm.reset()
    preview.mutate(next)
  }

  function start(): void {
    if (!source || !shown) return
    const { file, reading } = source
    const repeats = shown.repeats && (startsRepeats ? 'start' : 'skip')
    confirm.mutate({ file, query: { ...reading, name: file.name, confirm: shown.confirm, repeats } })
  }

  const unfillable = unfillableIn(fields)
  const needed = unfillable.find(({ isNeeded }) => isNeeded)
  if (needed) {
    return (
      <Callout tone="warning" title="This form cannot be filled from a file">
        {needed.label} is required, and {needed.reason}.
      </Callout>
    )
  }

  const headings = templateHeadings(fields)
  const count = shown?.confirm ? shown.total - (startsRepeats ? 0 : (shown.repeats?.count ?? 0)) : 0
  const error = preview.error ?? confirm.error
  const timeZone = (): string => Intl.DateTimeFormat().resolvedOptions().timeZone
  const template = headings.length > 0 && (
    <Button asChild>
      <a href={`/api/v1/forms/${key}/template`} download>
        <Download />
        Download template
      </a>
    </Button>
  )
  return (
    <Card>
      <CardHeader title="File" description="You see every row checked before anything starts." actions={template} />
      <CardContent className="grid grid-cols-1 gap-4">
        {state !== 'active' && <Callout tone="warning">This workflow is {state}, and takes no new requests.</Callout>}
        <SpreadsheetDrop
          file={source?.file}
          isReading={preview.isPending}
          onChoose={(file) => look({ file, reading: { timeZone: timeZone() } })}
        />
        {error && <Callout tone="danger">{error.message}</Callout>}
        {source && shown && (
          <ReadingChoices
            preview={shown}
            reading={source.reading}
            onChange={(reading) => look({ ...source, reading })}
          />
        )}
        {shown?.confirm && <Repeats preview={shown} startsAgain={startsRepeats} onChange={setStartsRepeats} />}
        {shown && <Preview preview={shown} fields={fields} />}
        <ul className="wrap-anywhere grid gap-1 text-xs text-muted-foreground empty:hidden">
          {!shown && headings.length > 0 && <li>Columns, in any order: {headings.join(', ')}.</li>}
          {fields.length === 0 && <li>This form has no fields, so each column is sent as text under its heading.</li>}
          {unfillable.map(({ label, reason }) => (
            <li key={label}>
              Not read from the file: {label} {reason}.
            </li>
          ))}
          {source && fields.some(({ type }) => type === 'datetime') && (
            <li>A time without an offset is in {source.reading.timeZone}.</li>
          )}
        </ul>
      </CardContent>
      <CardFooter>
        <Button
          variant="primary"
          loading={confirm.isPending || confirm.isSuccess}
          disabled={count === 0}
          onClick={start}
        >
          {count > 0 ? `Start ${counted(count, 'request')}` : 'Start requests'}
        </Button>
      </CardFooter>
    </Card>
  )
}
