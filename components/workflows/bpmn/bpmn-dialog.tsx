import { useQuery } from '@tanstack/react-query'
import { useRouter } from 'next/navigation'
import { type ReactNode, useState, useTransition } from 'react'
import { toast } from 'sonner'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Dialog, DialogClose } from '@/components/ui/dialog'
import { Field } from '@/components/ui/field'
import { Select } from '@/components/ui/select'
import { Skeleton } from '@/components/ui/skeleton'
import { importBpmnAction } from '@/lib/actions/bpmn'
import type { BpmnDraft, BpmnImport } from '@/lib/bpmn'
import { limits } from '@/lib/limits'
import { unwrap } from '@/lib/queries/client'
import { useChange } from '@/lib/queries/use-change'
import { formatBytes } from '@/lib/value'
import { DraftReport } from './draft-report'

interface BpmnDialogProps {
  source: File
  onPickAnother(): void
  onClose(): void
}

async function preview(source: File): Promise<BpmnImport> {
  if (source.size > limits.bpmn.bytes) throw new Error(`The file is larger than ${formatBytes(limits.bpmn.bytes)}.`)
  return unwrap(importBpmnAction(source, { fileName: source.name, preview: 'true' }))
}

/** Shows what a BPMN file would give, and then adds its drafts and opens the one that is shown. */
export function BpmnDialog({ source, onPickAnother, onClose }: BpmnDialogProps): ReactNode {
  const router = useRouter()
  const [shown, setShown] = useState(0)
  const [isOpening, startOpening] = useTransition()
  const reading = useQuery({
    queryKey: ['bpmn', source.name, source.size, source.lastModified],
    queryFn: () => preview(source),
    staleTime: Infinity,
    gcTime: 0,
    retry: false,
    meta: { isFinal: true },
  })
  const change = useChange(() => importBpmnAction(source, { fileName: source.name }), {
    onSuccess: ({ drafts }) => {
      if (drafts.length > 1) toast.success(`${drafts.length} drafts were added to Workflows`)
      startOpening(() => router.push(`/workflows/${drafts[shown]?.file.key}`))
    },
  })
  const isBusy = change.isPending || isOpening
  const drafts = reading.data?.drafts ?? []

  const footer = (
    <>
      <DialogClose>
        <Button>Cancel</Button>
      </DialogClose>
      {reading.error ? (
        <Button variant="primary" onClick={onPickAnother}>
          Choose another file
        </Button>
      ) : (
        <Button variant="primary" disabled={!reading.data} loading={isBusy} onClick={() => change.mutate()}>
          {drafts.length > 1 ? `Import ${drafts.length} drafts` : 'Import'}
        </Button>
      )}
    </>
  )
  return (
    <Dialog
      open
      size={reading.error ? 'md' : 'lg'}
      onOpenChange={() => isBusy || onClose()}
      title={reading.error ? `${source.name} cannot be imported` : `Import ${source.name}`}
      description={
        reading.error
          ? 'Nothing was changed.'
          : 'Each process becomes a new draft. Nothing goes live until you publish.'
      }
      footer={footer}
    >
      <div className="grid grid-cols-1 gap-3">
        {(reading.error ?? change.error) && <Callout tone="danger">{(reading.error ?? change.error)?.message}</Callout>}
        {reading.isPending && <Skeleton className="h-80" />}
        {drafts.length > 1 && (
          <Field label="Process">
            <Select value={shown} onChange={({ target }) => setShown(Number(target.value))}>
              {drafts.map(({ file }, index) => (
                <option key={file.key} value={index}>
                  {file.name} ({index + 1} of {drafts.length})
                </option>
              ))}
            </Select>
          </Field>
        )}
        {reading.data && <DraftReport draft={drafts[shown] as BpmnDraft} warnings={reading.data.warnings} />}
      </div>
    </Dialog>
  )
}
