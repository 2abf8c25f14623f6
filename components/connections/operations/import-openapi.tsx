'use client'

import { FileUp } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { type ReactNode, useState } from 'react'
import { toast } from 'sonner'
import { Button } from '@/components/ui/button'
import { Dialog, DialogClose } from '@/components/ui/dialog'
import { SomeOf } from '@/components/ui/some-of'
// From a description to a new connection with its operations.
import { counted } from '@/lib/counted'
import { useDescriptionPreview, useImport } from '@/lib/queries/operations'
import type { DescriptionPreview } from '@/lib/server/services/connections/descriptions'
import { NewConnectionDialog } from '../new-connection-dialog'
import { DescriptionDrop } from './description-drop'
import { LeftOut } from './left-out'
import { OperationLine } from './operation-line'

export function ImportOpenApi(): ReactNode {
  const router = useRouter()
  const [step, setStep] = useState<'file' | 'connection'>()
  const preview = useDescriptionPreview()
  const importing = useImport()
  const { data: description, variables: file } = preview

  function open(): void {
    preview.reset()
    setStep('file')
  }

  function importInto(connection: string, chosen: File): void {
    const done = importing.mutateAsync({ connection, file: chosen })
    toast.promise(done, {
      loading: 'Importing the operations…',
      success: ({ operationCount }) => `Imported ${counted(operationCount, 'operation')}`,
      error: ({ message }) => `The connection has no operations yet. ${message}`,
      finally: () => router.push(`/connections/${connection}`),
    })
  }

  return (
    <>
      <Button loading={importing.isPending} onClick={open}>
        <FileUp />
        Import OpenAPI
      </Button>
      <Dialog
        open={step === 'file'}
        onOpenChange={() => setStep(undefined)}
        size={description ? 'lg' : 'md'}
        title="Import OpenAPI"
        description="A service's description becomes a connection, with an operation for each thing that it can do."
        footer={
          <>
            <DialogClose>
              <Button>Cancel</Button>
            </DialogClose>
            <Button variant="primary" disabled={!description} onClick={() => setStep('connection')}>
              Set up the connection
            </Button>
          </>
        }
      >
        <div className="grid grid-cols-1 gap-4">
          <DescriptionDrop preview={preview} />
          {description && <Contents {...description} />}
        </div>
      </Dialog>
      {step === 'connection' && description && file && (
        <NewConnectionDialog
          prefill={{
            title: description.suggestion.title,
            settings: { kind: 'http', baseUrl: description.suggestion.baseUrl, auth: description.suggestion.auth },
          }}
          onCreated={({ name }) => importInto(name, file)}
          onClose={() => setStep(undefined)}
        />
      )}
    </>
  )
}

function Contents({ format, suggestion, operations, leftOut }: DescriptionPreview): ReactNode {
  return (
    <>
      <div className="wrap-anywhere">
        <h3 className="text-base font-medium">{suggestion.title || 'Untitled'}</h3>
        <p className="text-muted-foreground">{[format, suggestion.baseUrl].filter(Boolean).join(' · ')}</p>
      </div>
      <LeftOut omissions={leftOut} />
      <section className="grid grid-cols-1 gap-2">
        <h3 className="font-medium">{counted(operations.length, 'operation')}</h3>
        <SomeOf label="Operations" items={operations}>
          {(operation) => <OperationLine {...operation} />}
        </SomeOf>
      </section>
    </>
  )
}
