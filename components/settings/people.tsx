'use client'

import { Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { Avatar } from '@/components/ui/avatar'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Card, CardHeader } from '@/components/ui/card'
import { PagedList } from '@/components/ui/paged-list'
import { Row, Rows } from '@/components/ui/rows'
import { usePeople } from '@/lib/queries/lists'
import type { Actor } from '@/lib/server/auth/actor'
import type { UserView } from '@/lib/server/services/users/views'
import { PersonDialog } from './person-dialog'
import { roleLook, roleOptions } from './roles'

const addButton = (
  <Button variant="primary">
    <Plus />
    Add person
  </Button>
)

export function People({ viewer }: { viewer: Actor }): ReactNode {
  const list = usePeople()
  return (
    <>
      <Card>
        <CardHeader
          title="People"
          description="There is no sign-up. Only those whom you add can sign in."
          actions={<PersonDialog trigger={addButton} />}
        />
        <PagedList list={list} empty={null}>
          {(people) => (
            <Rows aria-label="People" className="rounded-t-none">
              {people.map((person) => (
                <PersonRow key={person.id} person={person} isViewer={person.id === viewer.id} />
              ))}
            </Rows>
          )}
        </PagedList>
      </Card>
      <dl className="grid gap-x-8 gap-y-3 px-4 sm:grid-cols-3">
        {roleOptions.map(({ label, description }) => (
          <div key={label}>
            <dt className="font-medium">{label}</dt>
            <dd className="text-muted-foreground">{description}</dd>
          </div>
        ))}
      </dl>
    </>
  )
}

function PersonRow({ person, isViewer }: { person: UserView; isViewer: boolean }): ReactNode {
  const { name, email, role, groups, active } = person
  return (
    <Row>
      <Avatar name={name} size="lg" className="max-sm:hidden" />
      <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-4">
        <div className="min-w-0 flex-1 basis-48">
          <p className="truncate font-medium">
            {name} {isViewer && <span className="font-normal text-muted-foreground">(you)</span>}
          </p>
          <p className="truncate text-xs text-muted-foreground">{email}</p>
        </div>
        <div className="flex min-w-0 flex-wrap gap-1 py-1 empty:hidden">
          {!active && <Badge tone="warning">Deactivated</Badge>}
          {groups.map((group) => (
            <Badge key={group}>
              <span className="max-w-32 truncate">{group}</span>
            </Badge>
          ))}
        </div>
      </div>
      <span className="w-14 shrink-0 sm:mx-3">{roleLook[role].label}</span>
      <PersonDialog
        person={person}
        isViewer={isViewer}
        trigger={
          <Button size="sm" aria-label={`Edit ${name}`}>
            Edit
          </Button>
        }
      />
    </Row>
  )
}
