import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Field } from '@/components/ui/field'
import { Input } from '@/components/ui/input'
import type { SecretName } from '@/lib/nodes/call/connection'
import { problemWith, useConnectionForm } from './form-context'

interface SecretFieldProps {
  secret: SecretName
  label: string
  help?: string
}

/** It starts empty, since a stored secret is never sent to the browser. */
export function SecretField({ secret, label, help }: SecretFieldProps): ReactNode {
  const { draft, change, stored, refusal } = useConnectionForm()
  const typed = draft.secrets[secret]
  const isStored = stored.includes(secret)
  const isRemoved = typed === ''
  const set = (text: string | undefined): void => change({ secrets: { ...draft.secrets, [secret]: text } })

  return (
    <Field label={label} help={help} error={problemWith(refusal, secret)}>
      <div className="flex gap-2">
        <Input
          type={secret === 'username' ? 'text' : 'password'}
          value={typed ?? ''}
          onChange={({ target }) => set(target.value || undefined)}
          placeholder={isStored ? (isRemoved ? 'Removed when you save' : 'Stored. Type to replace') : undefined}
          // Keeps a browser from filling in the person's own sign-in.
          autoComplete={secret === 'username' ? 'off' : 'new-password'}
          autoCapitalize="off"
          spellCheck={false}
        />
        {isStored && !typed && (
          <Button
            aria-label={`${isRemoved ? 'Keep' : 'Remove'} the ${label.toLowerCase()}`}
            onClick={() => set(isRemoved ? undefined : '')}
          >
            {isRemoved ? 'Keep' : 'Remove'}
          </Button>
        )}
      </div>
    </Field>
  )
}
