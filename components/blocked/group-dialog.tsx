'use client'

import { type ReactNode, useState } from 'react'
import { BulkDialog } from '@/components/repair/bulk-dialog'
import { mayHaveHappened } from '@/components/repair/outcome'
import { Callout } from '@/components/ui/callout'
import { Checkbox } from '@/components/ui/checkbox'
import { Field } from '@/components/ui/field'
import { cancelGroupAction, retryGroupAction } from '@/lib/actions/repair'
import { counted } from '@/lib/counted'
import type { BlockedGroup } from '@/lib/server/services/requests/blocked'

export interface GroupRepair {
  how: 'retry' | 'cancel'
  group: BlockedGroup
}

export function GroupDialog({ how, group, onClose }: GroupRepair & { onClose: () => void }): ReactNode {
  const { workflow, workflowName, node, nodeName, within, code, latest, requests } = group
  const [didNotHappen, setDidNotHappen] = useState(false)
  const cause = { workflow, node, within, code, latest }
  const isUnknown = mayHaveHappened(group)
  const count = counted(requests, 'request')
  const which = `Every request of ${workflowName} that is blocked at “${nodeName}” by ${code}`

  if (how === 'cancel') {
    return (
      <BulkDialog
        title={`Cancel ${count}`}
        description={`${which} is closed, and cannot be reopened. What is already done stays done.`}
        submitLabel={`Cancel ${count}`}
        outcome="cancelled"
        variant="danger"
        expected={requests}
        sender={(read) => (after) => cancelGroupAction({ ...cause, after, reason: read('reason') })}
        onClose={onClose}
      >
        {isUnknown && <Callout tone="warning">These calls may have happened. Cancelling does not undo them.</Callout>}
      </BulkDialog>
    )
  }
  return (
    <BulkDialog
      title={`Retry ${count}`}
      description={`${which} runs that step again. Any that fail again come back to this page.`}
      submitLabel={`Retry ${count}`}
      outcome="retried"
      canSubmit={!isUnknown || didNotHappen}
      expected={requests}
      sender={(read) => (after) => retryGroupAction({ ...cause, after, didNotHappen, reason: read('reason') })}
      onClose={onClose}
    >
      {isUnknown && (
        <>
          <Callout tone="warning" title="These calls may already have happened">
            Any that did could be done twice. If you are not sure of them all, open each request and answer there.
          </Callout>
          <Field inline label="I have checked, and none of these calls happened">
            <Checkbox checked={didNotHappen} onCheckedChange={(checked) => setDidNotHappen(checked === true)} />
          </Field>
        </>
      )}
    </BulkDialog>
  )
}
