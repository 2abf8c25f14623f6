import type { ReactNode } from 'react'
import { toast } from 'sonner'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Dialog, DialogClose } from '@/components/ui/dialog'
import { SomeOf } from '@/components/ui/some-of'
import { counted } from '@/lib/counted'
import { useImport, useImportPreview } from '@/lib/queries/operations'
import type { DescriptionImport } from '@/lib/server/services/connections/descriptions'
import { DescriptionDrop } from './description-drop'
import { LeftOut } from './left-out'

const looks = [
  { kind: 'removed', label: 'Removed', tone: 'danger' },
  { kind: 'changed', label: 'Changed', tone: 'warning' },
  { kind: 'added', label: 'Added', tone: 'success' },
] as const

export function ReimportDialog({ connection, onClose }: { connection: string; onClose(): void }): ReactNode {
  const preview = useImportPreview(connection)
  const importing = useImport()
  const file = preview.data && preview.variables

  function onSuccess({ operationCount }: DescriptionImport): void {
    toast.success(`Imported ${counted(operationCount, 'operation')}`)
    onClose()
  }

  return (
    <Dialog
      open
      onOpenChange={() => !importing.isPending && onClose()}
      title="Import OpenAPI"
      description="The file's operations replace those of this connection. Its address and credentials stay."
      footer={
        <>
          <DialogClose>
            <Button>Cancel</Button>
          </DialogClose>
          <Button
            variant="primary"
            disabled={!file}
            loading={importing.isPending}
            onClick={() => file && importing.mutate({ connection, file }, { onSuccess })}
          >
            Import
          </Button>
        </>
      }
    >
      <div className="grid grid-cols-1 gap-4">
        <DescriptionDrop preview={preview} />
        {importing.error && importing.variables.file === file && (
          <Callout tone="danger">{importing.error.message}</Callout>
        )}
        {preview.data && <Changes {...preview.data} />}
      </div>
    </Dialog>
  )
}

function Changes({ operationCount, outdated, leftOut, ...ids }: DescriptionImport): ReactNode {
  const changes = looks.flatMap((look) => ids[look.kind].map((id) => ({ ...look, id })))
  return (
    <>
      <p>
        <span className="font-medium">{counted(operationCount, 'operation')}:</span>{' '}
        {changes.length === 0
          ? 'nothing changes.'
          : `${ids.added.length} added, ${ids.changed.length} changed, ${ids.removed.length} removed.`}
      </p>
      {outdated.length > 0 && (
        <Callout title="Live versions keep their operations">
          To take up the changes, publish these again: {outdated.map(({ workflowName }) => workflowName).join(', ')}.
        </Callout>
      )}
      <LeftOut omissions={leftOut} />
      {changes.length > 0 && (
        <SomeOf label="Changes" items={changes}>
          {({ id, label, tone }) => (
            <>
              <code className="min-w-0 flex-1 text-xs">{id}</code>
              <Badge tone={tone}>{label}</Badge>
            </>
          )}
        </SomeOf>
      )}
    </>
  )
}
