'use client'

import { KeyRound, Plus } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Card, CardContent, CardHeader } from '@/components/ui/card'
import { CodeBlock } from '@/components/ui/code-block'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { CopyButton } from '@/components/ui/copy-button'
import { EmptyState } from '@/components/ui/empty-state'
import { Field } from '@/components/ui/field'
import type { ReadControl } from '@/components/ui/form'
import { FormDialog } from '@/components/ui/form-dialog'
import { Input } from '@/components/ui/input'
import { PagedList } from '@/components/ui/paged-list'
import { Row, RowIcon, Rows } from '@/components/ui/rows'
import { Time } from '@/components/ui/time'
import { createApiKeyAction, revokeApiKeyAction } from '@/lib/actions/users'
import { useApiKeys } from '@/lib/queries/lists'
import { useChange } from '@/lib/queries/use-change'
import type { ApiKeyView } from '@/lib/server/services/users/views'

type FreshKey = ApiKeyView & { key: string }

const noKeys = (
  <EmptyState
    icon={KeyRound}
    title="No keys yet"
    description="Create one to start and follow requests from a script."
  />
)

export function ApiKeys(): ReactNode {
  const keys = useApiKeys()
  const [fresh, setFresh] = useState<FreshKey>()
  const create = useChange((read: ReadControl) => createApiKeyAction(read('name')), { onSuccess: setFresh })

  const createDialog = (
    <FormDialog
      title="New API key"
      submitLabel="Create key"
      change={create}
      fields={['name']}
      trigger={
        <Button variant="primary">
          <Plus />
          New key
        </Button>
      }
    >
      {(errors) => (
        <Field label="Name" help="What will use it, so that you know which one to revoke." error={errors.of('name')}>
          <Input name="name" placeholder="Nightly import" autoComplete="off" required />
        </Field>
      )}
    </FormDialog>
  )

  return (
    <>
      {fresh && <FreshKeyCard fresh={fresh} onDone={() => setFresh(undefined)} />}
      <Card>
        <CardHeader title="API keys" description="A key can do everything that you can." actions={createDialog} />
        <PagedList list={keys} empty={noKeys}>
          {(items) => (
            <Rows aria-label="API keys" className="rounded-t-none">
              {items.map((key) => (
                <KeyRow key={key.id} apiKey={key} onRevoked={() => key.id === fresh?.id && setFresh(undefined)} />
              ))}
            </Rows>
          )}
        </PagedList>
      </Card>
    </>
  )
}

function FreshKeyCard({ fresh, onDone }: { fresh: FreshKey; onDone: () => void }): ReactNode {
  const example = `curl -H "Authorization: Bearer ${fresh.key}" ${location.origin}/api/v1/requests`
  return (
    <Card role="region" aria-label="Your new key" className="border-primary">
      <CardHeader
        title={`Copy the key for “${fresh.name}” now`}
        description="It is shown only this once."
        actions={<Button onClick={onDone}>Done</Button>}
      />
      <CardContent className="grid grid-cols-[minmax(0,1fr)_auto] items-center gap-2">
        <CodeBlock className="select-all">{fresh.key}</CodeBlock>
        <CopyButton value={fresh.key} label="Copy key" />
        <p className="col-span-2 mt-2 text-muted-foreground">Try it by listing your requests:</p>
        <CodeBlock className="select-all">{example}</CodeBlock>
        <CopyButton value={example} label="Copy command" />
      </CardContent>
    </Card>
  )
}

function KeyRow({ apiKey, onRevoked }: { apiKey: ApiKeyView; onRevoked: () => void }): ReactNode {
  const { id, name, start, createdAt } = apiKey
  const revoke = useChange(() => revokeApiKeyAction(id), { onSuccess: onRevoked })
  return (
    <Row>
      <RowIcon icon={KeyRound} />
      <div className="min-w-0 flex-1">
        <p className="truncate font-medium">{name}</p>
        <p className="text-xs text-muted-foreground">
          {start && <code className="mr-2">{start}…</code>}
          Created <Time value={createdAt} />
        </p>
      </div>
      <ConfirmDialog
        title={`Revoke “${name}”?`}
        description="Whatever uses this key is refused from now on. This cannot be undone."
        confirmLabel="Revoke key"
        variant="danger"
        onConfirm={() => revoke.mutateAsync()}
        trigger={
          <Button size="sm" aria-label={`Revoke ${name}`}>
            Revoke
          </Button>
        }
      />
    </Row>
  )
}
