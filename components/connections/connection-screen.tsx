'use client'

import { FlaskConical } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Loaded } from '@/components/ui/loaded'
import { Page, PageHeader } from '@/components/ui/page'
import { signInOf } from '@/lib/nodes/call/connection'
import { useConnection, useConnectionTest } from '@/lib/queries/connections'
import type { ConnectionView } from '@/lib/server/services/connections/views'
import { DeleteConnection } from './delete-connection'
import { GrantsCard } from './grants-card'
import { LackBadge } from './lack-badge'
import { OperationsCard } from './operations/operations-card'
import { type Edit, SettingsCard } from './settings-card'
import { SignInCard } from './sign-in-card'
import { TestResult } from './test-result'

export function ConnectionScreen({ name }: { name: string }): ReactNode {
  const query = useConnection(name)
  return (
    <Page>
      <Loaded query={query}>{(connection) => <Connection connection={connection} />}</Loaded>
    </Page>
  )
}

function Connection({ connection }: { connection: ConnectionView }): ReactNode {
  const { name, title, owner, canManage, lacks, settings } = connection
  const [edit, setEdit] = useState<Edit>()
  const test = useConnectionTest(name)

  function change(next: Edit | undefined): void {
    setEdit(next)
    test.reset()
  }

  const actions = canManage && (
    <>
      <DeleteConnection connection={connection} />
      {/* A test is of what is saved, so it would say nothing of an edit. */}
      <Button disabled={edit !== undefined} loading={test.isPending} onClick={() => test.mutate()}>
        <FlaskConical />
        Test
      </Button>
    </>
  )
  return (
    <>
      <PageHeader
        title={title}
        breadcrumb={[{ label: 'Connections', href: '/connections' }]}
        badge={<LackBadge lacks={lacks} />}
        description={
          <>
            <code className="font-mono text-xs">{name}</code> · Owned by {owner.name}
          </>
        }
        actions={actions}
      />
      {!canManage && <Callout>Only {owner.name} or an admin can change, test or grant this connection.</Callout>}
      <TestResult test={test} />
      <div className="grid grid-cols-1 gap-4 lg:grid-cols-[minmax(0,1fr)_20rem]">
        <div className="grid grid-cols-1 content-start gap-4">
          {signInOf(settings) && <SignInCard connection={connection} isEdited={edit !== undefined} />}
          <SettingsCard connection={connection} edit={edit} onEdit={change} />
          {settings.kind === 'http' && <OperationsCard connection={connection} />}
        </div>
        <div className="grid grid-cols-1 content-start gap-4">
          <GrantsCard connection={connection} />
        </div>
      </div>
    </>
  )
}
