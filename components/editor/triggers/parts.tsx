// What the webhook's and the public form's settings share.
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { CopyButton } from '@/components/ui/copy-button'
import { Field } from '@/components/ui/field'
import { Input } from '@/components/ui/input'
import { type Source, sources } from '@/lib/nodes/built-in'
import { MONO } from '../settings/controls'
import type { EditorSession } from '../state/session'

export function CopyField({ label, value, help }: { label: string; value: string; help?: ReactNode }): ReactNode {
  return (
    <Field label={label} help={help}>
      <div className="flex items-center gap-1">
        <Input readOnly value={value} className={MONO} onFocus={({ target }) => target.select()} />
        <CopyButton value={value} label={`Copy the ${label}`} />
      </div>
    </Field>
  )
}

export function Renew({ what, onConfirm }: { what: string; onConfirm(): Promise<unknown> }): ReactNode {
  return (
    <ConfirmDialog
      trigger={<Button size="sm">Renew {what}</Button>}
      title={`Renew the ${what}?`}
      description={`The present ${what} stops working at once, for everybody who has it.`}
      confirmLabel={`Renew ${what}`}
      variant="danger"
      onConfirm={onConfirm}
    />
  )
}

/** So that the Trigger's card says it too. */
export function showSwitched({ store }: EditorSession, source: Source, isOn: boolean): void {
  const { summary } = store.getState()
  const startsBy = sources.filter((other) => (other === source ? isOn : summary.startsBy.includes(other)))
  store.setState({ summary: { ...summary, startsBy } })
}
