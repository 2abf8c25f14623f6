import type { ReactNode } from 'react'
import { Checkbox } from '@/components/ui/checkbox'
import { Field } from '@/components/ui/field'
import { ChoiceField, Pair, TextField, useConnectionForm } from './form-context'

const encryption = { verify: 'On, with a trusted certificate', unverified: 'On, with any certificate', off: 'Off' }

export function AddressFields(): ReactNode {
  const { draft, change } = useConnectionForm()
  if (draft.kind === 'http') {
    return (
      <>
        <TextField
          setting="baseUrl"
          label="Base URL"
          help="Credentials are sent to this host, and to no other."
          placeholder="https://api.example.com/v1"
          inputMode="url"
          required
        />
        <TextField
          setting="testPath"
          label="Test path"
          help="Optional. What the Test button asks for with a GET."
          placeholder="/me"
        />
      </>
    )
  }
  return (
    <>
      <div className="grid grid-cols-[minmax(0,1fr)_6rem] gap-4">
        <TextField setting="host" label="Host" placeholder="db.example.com" required />
        <TextField setting="port" label="Port" type="number" required />
      </div>
      <Pair>
        <TextField setting="database" label="Database" required />
        <ChoiceField setting="tls" label="TLS" options={encryption} />
      </Pair>
      <Field inline label="Read only" help="Queries cannot change anything.">
        <Checkbox checked={draft.isReadOnly} onCheckedChange={(checked) => change({ isReadOnly: checked === true })} />
      </Field>
    </>
  )
}
