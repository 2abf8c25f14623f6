import type { ReactNode } from 'react'
import type { Auth } from '@/lib/nodes/call/connection'
import { ChoiceField, Pair, TextField, useConnectionForm } from './form-context'
import { OAuthFields } from './oauth-fields'
import { SecretField } from './secret-field'

const methods: Record<Auth['type'], string> = {
  none: 'None',
  api_key: 'API key',
  bearer: 'Bearer token',
  basic: 'User name and password (Basic)',
  oauth_client: 'OAuth 2: client credentials',
  oauth_code: 'OAuth 2: a person signs in (authorization code)',
}

export function CredentialFields(): ReactNode {
  const { kind, type } = useConnectionForm().draft
  if (kind === 'postgres') {
    return (
      <Pair>
        <TextField setting="user" label="User" required />
        <SecretField secret="password" label="Password" />
      </Pair>
    )
  }
  return (
    <>
      <ChoiceField setting="type" label="Authentication" options={methods} />
      {type === 'api_key' && <KeyFields />}
      {type === 'bearer' && <SecretField secret="token" label="Token" />}
      {type === 'basic' && (
        <Pair>
          <SecretField secret="username" label="User name" />
          <SecretField secret="password" label="Password" />
        </Pair>
      )}
      {(type === 'oauth_client' || type === 'oauth_code') && <OAuthFields />}
    </>
  )
}

function KeyFields(): ReactNode {
  const isHeader = useConnectionForm().draft.in === 'header'
  return (
    <>
      <Pair>
        <ChoiceField setting="in" label="Sent in" options={{ header: 'A header', query: 'The query' }} />
        <TextField
          setting="name"
          label={isHeader ? 'Header' : 'Parameter'}
          placeholder={isHeader ? 'X-API-Key' : 'api_key'}
          required
        />
      </Pair>
      <SecretField secret="key" label="Key" />
    </>
  )
}
