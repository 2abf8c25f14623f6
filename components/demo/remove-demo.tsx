'use client'

import { usePathname, useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { toast } from 'sonner'
import { Callout } from '@/components/ui/callout'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { Loaded } from '@/components/ui/loaded'
import { removeDemoAction } from '@/lib/actions/demo'
import { counted } from '@/lib/counted'
import { useDemoRemoval } from '@/lib/queries/demo'
import { useChange } from '@/lib/queries/use-change'

export function RemoveDemo({ trigger }: { trigger: ReactNode }): ReactNode {
  const router = useRouter()
  const pathname = usePathname()
  const removal = useChange(() => removeDemoAction(), {
    onSuccess: () => {
      toast.success('The demo company is removed.')
      // The request, task or form on this page may just have gone.
      const list = /^\/(requests|inbox|start)(?=\/)/.exec(pathname)?.[0]
      if (list) router.replace(list)
    },
  })
  return (
    <ConfirmDialog
      trigger={trigger}
      title="Remove the demo company?"
      description="Its people, workflows and requests go for good. You can load it again."
      confirmLabel="Remove demo company"
      variant="danger"
      onConfirm={() => removal.mutateAsync()}
    >
      <WhatGoes />
    </ConfirmDialog>
  )
}

function WhatGoes(): ReactNode {
  return (
    <Loaded query={useDemoRemoval()}>
      {({ people, workflows, requests, notes }) => (
        <>
          <p>
            This takes {people === 1 ? '1 person' : `${people} people`}, {counted(workflows, 'workflow')} and{' '}
            {counted(requests, 'request')}.
          </p>
          {notes.length > 0 && (
            <Callout tone="warning" title="Real work has touched it">
              <ul className="grid list-disc gap-1 pl-4">
                {[...new Set(notes)].map((note) => (
                  <li key={note}>{note}</li>
                ))}
              </ul>
            </Callout>
          )}
        </>
      )}
    </Loaded>
  )
}
