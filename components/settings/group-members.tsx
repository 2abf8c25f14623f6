'use client'

import { type ReactNode, useState } from 'react'
import { Avatar } from '@/components/ui/avatar'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Dialog, DialogClose } from '@/components/ui/dialog'
import { Field } from '@/components/ui/field'
import { PagedList } from '@/components/ui/paged-list'
import { PersonPicker } from '@/components/ui/person-picker'
import { Row, Rows } from '@/components/ui/rows'
import { changeGroupAction } from '@/lib/actions/users'
import { isDemoPerson } from '@/lib/demo-people'
import { useUsers } from '@/lib/queries/directory'
import { useChange } from '@/lib/queries/use-change'
import { DeleteGroup, type GroupDialogProps } from './group-dialogs'

export function GroupMembers({ name, onClose }: GroupDialogProps): ReactNode {
  const list = useUsers({ group: name })
  const [isDeleting, setDeleting] = useState(false)
  const change = useChange((changes: { add?: string[]; remove?: string[] }) => changeGroupAction(name, changes))
  const emails = list.data?.map(({ email }) => email) ?? []
  // A group goes with its last member, which needs the same warning as deleting it.
  if (isDeleting) return <DeleteGroup name={name} onClose={onClose} />

  const done = (
    <DialogClose>
      <Button>Done</Button>
    </DialogClose>
  )
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={`Members of “${name}”`}
      footer={done}
      bodyClassName="grid grid-cols-1 gap-4"
    >
      <Field label="Add a member">
        <PersonPicker value="" exclude={emails} onChange={(email) => email && change.mutate({ add: [email] })} />
      </Field>
      {change.error && <Callout tone="danger">{change.error.message}</Callout>}
      <div className="rounded-lg border">
        <PagedList list={list} empty={<p className="p-4 text-muted-foreground">Nobody is in this group.</p>}>
          {(members) => (
            <Rows aria-label="Members">
              {members.map(({ id, name: person, email, active }) => (
                <Row key={id} className="px-3 py-2">
                  <Avatar name={person} />
                  <div className="min-w-0 flex-1">
                    <p className="truncate font-medium">{person}</p>
                    <p className="truncate text-xs text-muted-foreground">{email}</p>
                  </div>
                  {!active && <Badge tone="warning">Deactivated</Badge>}
                  {isDemoPerson({ email }) ? (
                    <Badge tone="info">Demo</Badge>
                  ) : (
                    <Button
                      size="sm"
                      variant="ghost"
                      aria-label={`Remove ${person}`}
                      disabled={change.isPending || list.isFetching}
                      onClick={() => (members.length === 1 ? setDeleting(true) : change.mutate({ remove: [email] }))}
                    >
                      Remove
                    </Button>
                  )}
                </Row>
              ))}
            </Rows>
          )}
        </PagedList>
      </div>
    </Dialog>
  )
}
