'use client'

import { type ReactNode, useState } from 'react'
import { toast } from 'sonner'
import { changeGrantsAction } from '@/lib/actions/grants'
import { useGrants } from '@/lib/queries/access'
import { useChange } from '@/lib/queries/use-change'
import { rightLook, rights, wideSubjects } from '@/lib/rights'
import type { GrantView } from '@/lib/server/services/access/grants'
import { Button } from '../../ui/button'
import { Callout } from '../../ui/callout'
import { Dialog, DialogClose } from '../../ui/dialog'
import { Loaded } from '../../ui/loaded'
import { AddReceiver } from './add-receiver'
import { GrantTable } from './grant-table'

/** Shown even with no rights, so that they can be given some again. */
const WIDE: GrantView[] = [
  { to: 'everybody', name: wideSubjects.everybody, people: null, rights: [] },
  { to: 'authors', name: wideSubjects.authors, people: null, rights: [] },
]

interface AccessDialogProps {
  workflow: { key: string; name: string }
  onClose(): void
}

export function AccessDialog({ workflow, onClose }: AccessDialogProps): ReactNode {
  const grants = useGrants(workflow.key)
  // Only these are sent, so that what somebody else changed meanwhile stays.
  const [edited, setEdited] = useState<GrantView[]>([])
  const rows = [...new Map([...WIDE, ...(grants.data?.items ?? []), ...edited].map((row) => [row.to, row])).values()]
  const mayChange = Boolean(grants.data?.grantable.length)
  const save = useChange(
    () =>
      changeGrantsAction(
        workflow.key,
        edited.map(({ to, rights }) => ({ to, rights })),
      ),
    {
      onSuccess: () => {
        toast.success('Access is changed')
        onClose()
      },
    },
  )

  function edit(row: GrantView): void {
    const isEdited = edited.some(({ to }) => to === row.to)
    setEdited(isEdited ? edited.map((other) => (other.to === row.to ? row : other)) : [...edited, row])
  }

  function addRow(to: string, name: string): void {
    if (!rows.some((row) => row.to === to)) edit({ to, name, people: null, rights: ['start'] })
  }

  const footer = (
    <>
      <DialogClose>
        <Button>{mayChange ? 'Cancel' : 'Close'}</Button>
      </DialogClose>
      {mayChange && (
        <Button variant="primary" disabled={edited.length === 0} loading={save.isPending} onClick={() => save.mutate()}>
          Save
        </Button>
      )}
    </>
  )
  return (
    <Dialog
      open
      size="lg"
      onOpenChange={onClose}
      title={`Who has access to “${workflow.name}”`}
      description="Admins can do everything. People always see the requests that they started or were asked about."
      footer={footer}
    >
      <Loaded query={grants}>
        {({ grantable }) => (
          <div className="grid grid-cols-1 gap-4">
            <GrantTable rows={rows} grantable={grantable} onEdit={edit} />
            {mayChange && <AddReceiver onAdd={addRow} />}
            {save.error && <Callout tone="danger">{save.error.message}</Callout>}
            <dl className="grid grid-cols-[auto_1fr] gap-x-3 gap-y-1 border-t pt-4 text-xs">
              {rights.map((right) => (
                <div key={right} className="contents">
                  <dt className="font-medium">{rightLook[right].label}</dt>
                  <dd className="text-muted-foreground">
                    {rightLook[right].description}
                    {mayChange && !grantable.includes(right) && ' An admin gives this.'}
                  </dd>
                </div>
              ))}
            </dl>
          </div>
        )}
      </Loaded>
    </Dialog>
  )
}
