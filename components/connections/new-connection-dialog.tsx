'use client'

import { Database, Globe } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { type ReactNode, useState } from 'react'
import { Field } from '@/components/ui/field'
import type { ReadControl } from '@/components/ui/form'
import { FormDialog } from '@/components/ui/form-dialog'
import { Input } from '@/components/ui/input'
import { SegmentedControl } from '@/components/ui/segmented-control'
import { saveConnectionAction } from '@/lib/actions/connections'
import type { Secrets } from '@/lib/nodes/call/connection'
import { useChange } from '@/lib/queries/use-change'
import type { ConnectionView } from '@/lib/server/services/connections/views'
import { AddressFields } from './address-fields'
import { CredentialFields } from './credential-fields'
import { type Draft, type PartialSettings, toDraft, toInput } from './draft'
import { FormContext, Pair } from './form-context'
import { RateLimitFields } from './rate-limit-fields'

export interface ConnectionPrefill {
  name?: string
  title?: string
  settings?: PartialSettings
  secrets?: Secrets
  /** The key of a workflow to grant it to, which must exist. */
  workflow?: string
}

interface NewConnectionDialogProps {
  prefill?: ConnectionPrefill
  /** In place of going to the connection's page. */
  onCreated?: (connection: ConnectionView) => void
  /** It is open for as long as it is mounted, so unmount it here. That also forgets the secrets that were typed. */
  onClose: () => void
}

const kinds = [
  { value: 'http', label: 'HTTP service', icon: <Globe /> },
  { value: 'postgres', label: 'PostgreSQL', icon: <Database /> },
] as const

export function NewConnectionDialog({ prefill = {}, onCreated, onClose }: NewConnectionDialogProps): ReactNode {
  const router = useRouter()
  const [draft, setDraft] = useState(() => ({
    ...toDraft(prefill.title, prefill.settings),
    secrets: prefill.secrets ?? {},
  }))
  const [typedName, setTypedName] = useState(prefill.name)
  const name = typedName?.trim() ?? nameFor(draft.title)
  const workflows = prefill.workflow ? [prefill.workflow] : []
  const change = (changes: Partial<Draft>): void => setDraft((earlier) => ({ ...earlier, ...changes }))
  const create = useChange<ConnectionView, ReadControl>(
    () => saveConnectionAction(name, { ...toInput(draft), workflows, revision: 0 }),
    { onSuccess: onCreated ?? (() => router.push(`/connections/${name}`)) },
  )

  return (
    <FormDialog
      title="New connection"
      description="Its credentials are encrypted, and nobody can read them again."
      submitLabel="Create connection"
      change={create}
      fields={['name', 'title', 'settings', 'secrets']}
      onClose={onClose}
    >
      {(errors) => (
        <FormContext value={{ name, draft, change, stored: [], refusal: create.error }}>
          <Pair>
            <Field label="Title" error={errors.of('title')}>
              <Input
                value={draft.title}
                onChange={({ target }) => change({ title: target.value })}
                placeholder="Billing"
                autoComplete="off"
                required
              />
            </Field>
            <Field label="Name" help="In workflows. It cannot be changed." error={errors.of('name')}>
              <Input
                value={typedName ?? name}
                onChange={({ target }) => setTypedName(target.value)}
                placeholder="billing"
                autoComplete="off"
                autoCapitalize="off"
                spellCheck={false}
                required
              />
            </Field>
          </Pair>
          {!prefill.settings?.kind && (
            <SegmentedControl
              aria-label="Kind"
              value={draft.kind}
              onValueChange={(kind) => change({ kind })}
              options={kinds}
            />
          )}
          <AddressFields />
          <CredentialFields />
          {prefill.settings?.rateLimit && <RateLimitFields />}
        </FormContext>
      )}
    </FormDialog>
  )
}

function nameFor(title: string): string {
  const words = title
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z\d]+/g)
  return words?.join('-').slice(0, 64) ?? ''
}
