'use client'

import { Plus } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { useAbilities } from '@/components/shell/abilities'
import { Button } from '@/components/ui/button'
import { Checkbox } from '@/components/ui/checkbox'
import { ChoiceCards } from '@/components/ui/choice-cards'
import { Field } from '@/components/ui/field'
import type { ReadControl } from '@/components/ui/form'
import { FormDialog } from '@/components/ui/form-dialog'
import type { FormErrors } from '@/components/ui/form-errors'
import { Input } from '@/components/ui/input'
import { Select } from '@/components/ui/select'
import { createApiKeyAction } from '@/lib/actions/users'
import { byName } from '@/lib/by-name'
import { scopeLook, scopes } from '@/lib/key-scopes'
import { limits } from '@/lib/limits'
import { useForms } from '@/lib/queries/lists'
import { useChange } from '@/lib/queries/use-change'
import type { NewApiKey } from '@/lib/server/services/users/api-keys'

const LIFETIMES_IN_DAYS = [7, 30, limits.apiKeyDays.default, 365]

export function NewKeyDialog({ onCreated }: { onCreated: (key: NewApiKey) => void }): ReactNode {
  const create = useChange(
    (read: ReadControl) =>
      createApiKeyAction({
        name: read('name'),
        scope: read('scope'),
        workflows: read('reach') === 'chosen' ? read('workflows').split(' ').filter(Boolean) : null,
        expiresInDays: read('days') === 'never' ? null : Number(read('days')),
      }),
    { onSuccess: onCreated },
  )
  return (
    <FormDialog
      title="New API key"
      submitLabel="Create key"
      change={create}
      fields={['name', 'workflows']}
      trigger={
        <Button variant="primary">
          <Plus />
          New key
        </Button>
      }
    >
      {(errors) => <KeyFields errors={errors} />}
    </FormDialog>
  )
}

function KeyFields({ errors }: { errors: FormErrors }): ReactNode {
  const [scope, setScope] = useState('read')
  const { edit } = useAbilities()
  const offered = scopes.filter((each) => each !== 'author' || edit)
  return (
    <>
      <div className="grid grid-cols-1 gap-4 sm:grid-cols-[minmax(0,1fr)_9rem]">
        <Field label="Name" help="What will use it, so that you know which to revoke." error={errors.of('name')}>
          <Input name="name" placeholder="Nightly import" autoComplete="off" required />
        </Field>
        <Field label="Expires">
          <Select name="days" defaultValue={limits.apiKeyDays.default}>
            {LIFETIMES_IN_DAYS.map((days) => (
              <option key={days} value={days}>
                In {days} days
              </option>
            ))}
            <option value="never">Never</option>
          </Select>
        </Field>
      </div>
      <ChoiceCards
        legend="Scope"
        name="scope"
        defaultValue="read"
        options={offered.map((value) => ({ value, ...scopeLook[value] }))}
        onChange={setScope}
      />
      {scope === 'start' && <WorkflowChoice error={errors.of('workflows')} />}
    </>
  )
}

function WorkflowChoice({ error }: { error: ReactNode }): ReactNode {
  const [reach, setReach] = useState('all')
  const [chosen, setChosen] = useState<string[]>([])
  const forms = useForms().data?.toSorted(byName) ?? []
  return (
    <>
      <Field label="Workflows" error={error && (chosen.length > 0 ? error : 'Choose at least one')}>
        <Select name="reach" value={reach} onChange={({ target }) => setReach(target.value)}>
          <option value="all">Any workflow</option>
          <option value="chosen">Only those that I choose</option>
        </Select>
      </Field>
      <input type="hidden" name="workflows" value={chosen.join(' ')} />
      {reach === 'chosen' && (
        <div className="grid max-h-40 gap-2 overflow-y-auto rounded-lg border p-3">
          {forms.length === 0 && <p className="text-muted-foreground">No workflow is published yet.</p>}
          {forms.map(({ key, name }) => (
            <Field key={key} inline label={name}>
              <Checkbox
                checked={chosen.includes(key)}
                onCheckedChange={(isOn) => setChosen(isOn ? [...chosen, key] : chosen.filter((each) => each !== key))}
              />
            </Field>
          ))}
        </div>
      )}
    </>
  )
}
