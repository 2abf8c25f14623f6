'use client'

import { Upload, X } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { useFieldControl } from '@/components/ui/field'
import { Spinner } from '@/components/ui/spinner'
import { counted } from '@/lib/counted'
import { limits } from '@/lib/limits'
import type { Field, FileValue } from '@/lib/nodes/fields'
import { aboutFileName, isFileValue } from '@/lib/nodes/form/complaint'
import { mostOf } from '@/lib/nodes/form/schema'
import { uploadFile } from '@/lib/queries/forms'
import { formatBytes, type Json } from '@/lib/value'
import type { ControlProps } from './control'
import { FileLink } from './form-values'

function filesIn(entry: Json | undefined): FileValue[] {
  return (Array.isArray(entry) ? entry : [entry]).filter(isFileValue)
}

function refuseFile(field: Field, { name, size }: File): string | undefined {
  if (size > limits.files.bytes) return `It is larger than ${formatBytes(limits.files.bytes)}.`
  const complaint = aboutFileName(field, name)
  return complaint && `It ${complaint}.`
}

export function FileControl({ form, field, entry, enter }: ControlProps): ReactNode {
  const control = useFieldControl()
  const [sending, setSending] = useState<string>()
  const [refusals, setRefusals] = useState<string[]>([])
  const files = filesIn(entry)
  const room = field.multiple ? mostOf(field) - files.length : 1

  function change(update: (held: FileValue[]) => FileValue[]): void {
    enter((held = entry) => (field.multiple ? update(filesIn(held)) : (update(filesIn(held)).at(-1) ?? null)))
  }

  async function add(chosen: File[]): Promise<void> {
    const refused: string[] = []
    let added = 0
    for (const file of chosen) {
      const { name, size, type } = file
      try {
        const refusal = added < room ? refuseFile(field, file) : `The limit is ${counted(mostOf(field), 'file')}.`
        if (refusal) throw new Error(refusal)
        setSending(name)
        const stored = form.uploadFor === 'preview' ? { id: '', name, size, type } : await uploadFile(file)
        change((held) => [...held, stored])
        added++
      } catch (error) {
        refused.push(`${name} was not added. ${(error as Error).message}`)
      }
    }
    setSending(undefined)
    setRefusals(refused)
  }

  return (
    <div className="grid grid-cols-1 gap-1.5">
      {files.map((file, index) => (
        <div
          key={file.id || index}
          className="flex min-h-8 items-center justify-between rounded-md border pr-0.5 pl-2.5"
        >
          <FileLink file={file} />
          <Button
            variant="ghost"
            size="sm"
            iconOnly
            aria-label={`Remove ${file.name}`}
            onClick={() => change((held) => held.toSpliced(index, 1))}
          >
            <X className="size-3.5" />
          </Button>
        </div>
      ))}
      <div
        className={cn(
          'relative flex min-h-8 flex-wrap items-center gap-x-2 rounded-md border border-dashed border-control px-2.5 py-1',
          'outline-ring hover:bg-muted has-focus-visible:outline-2 has-aria-invalid:border-danger pointer-coarse:min-h-10',
        )}
      >
        {sending ? <Spinner className="size-3.5" /> : <Upload aria-hidden className="size-3.5 text-muted-foreground" />}
        <span className="min-w-0 flex-1 basis-24 truncate">
          {sending ? `Uploading ${sending}…` : promptFor(field, files.length)}
        </span>
        <span className="hidden text-xs text-muted-foreground @xs:inline">
          {field.accept?.length ? `${field.accept.join(', ')} · ` : ''}up to {formatBytes(limits.files.bytes)}
        </span>
        {/* It lies over the whole box, so the browser itself takes the files that are dropped there. */}
        <input
          {...control}
          type="file"
          title=""
          multiple={field.multiple}
          accept={field.accept?.join(',')}
          disabled={sending !== undefined}
          className="absolute inset-0 size-full cursor-pointer opacity-0"
          onChange={({ target }) => {
            form.whileUploading(add([...(target.files ?? [])]))
            target.value = ''
          }}
        />
      </div>
      {refusals.length > 0 && (
        <p role="alert" className="wrap-anywhere whitespace-pre-line text-xs text-danger">
          {refusals.join('\n')}
        </p>
      )}
    </div>
  )
}

function promptFor({ multiple }: Field, count: number): string {
  if (multiple) return 'Choose or drop files'
  return count > 0 ? 'Replace the file' : 'Choose or drop a file'
}
