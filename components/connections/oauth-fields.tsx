import type { ReactNode } from 'react'
import { CopyButton } from '@/components/ui/copy-button'
import { Field } from '@/components/ui/field'
import { Input } from '@/components/ui/input'
import { Textarea } from '@/components/ui/textarea'
import { keySchema } from '@/lib/nodes/settings'
import { useRedirectUri } from '@/lib/queries/connections'
import { ChoiceField, Pair, problemWith, TextField, useConnectionForm } from './form-context'
import { SecretField } from './secret-field'

const clientAuths = { basic: 'As Basic authentication', body: 'In the body' }

export function OAuthFields(): ReactNode {
  const { name, draft, change, refusal } = useConnectionForm()
  const signsIn = draft.type === 'oauth_code'
  return (
    <>
      {signsIn && keySchema.safeParse(name).success && <RedirectUri name={name} />}
      {signsIn && <TextField setting="authorizeUrl" label="Authorization URL" inputMode="url" required />}
      <TextField setting="tokenUrl" label="Token URL" inputMode="url" required />
      <Pair>
        <TextField setting="clientId" label="Client ID" required />
        <SecretField
          secret="clientSecret"
          label="Client secret"
          help={signsIn ? 'A public client has none.' : undefined}
        />
      </Pair>
      <Pair>
        <TextField setting="scope" label="Scope" help="Optional. Separated by spaces." />
        <ChoiceField setting="clientAuth" label="Send the secret" options={clientAuths} />
      </Pair>
      <Field
        label="Extra parameters"
        help="Optional. One name=value on each line. Authors can read these."
        error={problemWith(refusal, 'parameters')}
      >
        <Textarea
          rows={2}
          value={draft.parameters}
          onChange={({ target }) => change({ parameters: target.value })}
          placeholder={signsIn ? 'access_type=offline' : 'audience=https://api.example.com'}
          autoCapitalize="off"
          spellCheck={false}
        />
      </Field>
    </>
  )
}

function RedirectUri({ name }: { name: string }): ReactNode {
  const { data, error } = useRedirectUri(name)
  const uri = data?.redirectUri ?? ''
  return (
    <Field label="Redirect URI" help="Register this with the provider, exactly as it is." error={error?.message}>
      <div className="flex items-center gap-1">
        <Input readOnly value={uri} className="bg-muted font-mono text-xs" />
        <CopyButton value={uri} label="Copy the redirect URI" />
      </div>
    </Field>
  )
}
