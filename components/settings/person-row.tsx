'use client'

import { Ellipsis, Mail, Plane, UserCheck, UserX } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { toast } from 'sonner'
import { Avatar } from '@/components/ui/avatar'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { DropdownMenu, DropdownMenuContent, DropdownMenuItem, DropdownMenuTrigger } from '@/components/ui/dropdown-menu'
import { Loaded } from '@/components/ui/loaded'
import { Row } from '@/components/ui/rows'
import { updateUserAction } from '@/lib/actions/users'
import { isDemoPerson } from '@/lib/demo-people'
import { useUser } from '@/lib/queries/directory'
import { useChange } from '@/lib/queries/use-change'
import type { UserDetails } from '@/lib/server/services/users/list'
import type { UserView } from '@/lib/server/services/users/views'
import { AbsenceForm } from './absence'
import { describeAbsence, hasBegun } from './absence-days'
import { PersonDialog } from './person-dialog'
import { roleLook } from './roles'
import { useInvitation } from './use-invitation'

const GROUPS_SHOWN = 3

interface PersonProps {
  person: UserView
  isViewer: boolean
}

export function PersonRow({ person, isViewer }: PersonProps): ReactNode {
  const { name, email, role, manager } = person
  const editButton = (
    <Button size="sm" aria-label={`Edit ${name}`}>
      Edit
    </Button>
  )
  return (
    <Row className="max-sm:gap-x-1.5">
      <Avatar name={name} size="lg" className="max-sm:hidden" />
      <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-4">
        <div className="min-w-0 flex-1 basis-56">
          <p className="truncate font-medium">
            {name} {isViewer && <span className="font-normal text-muted-foreground">(you)</span>}
          </p>
          <p className="truncate text-xs text-muted-foreground">
            <span className="sm:hidden">{roleLook[role].label} · </span>
            {email}
            {manager && ` · Reports to ${manager.name}`}
          </p>
        </div>
        <Marks person={person} />
      </div>
      <span className="mx-3 w-14 shrink-0 max-sm:hidden">{roleLook[role].label}</span>
      <div className="flex min-w-21 shrink-0 items-center justify-end gap-[inherit]">
        {isDemoPerson(person) ? (
          <Badge tone="info" title="Of the demo company. They cannot be changed or invited, and go when it is removed.">
            Demo
          </Badge>
        ) : (
          <>
            <PersonDialog person={person} isViewer={isViewer} trigger={editButton} />
            <PersonMenu person={person} isViewer={isViewer} />
          </>
        )}
      </div>
    </Row>
  )
}

function Marks({ person }: { person: UserView }): ReactNode {
  const { active, absence, groups, hasPassword, usesSignOn } = person
  return (
    <div className="flex min-w-0 flex-wrap items-center gap-1 py-1 empty:hidden">
      {!active && <Badge tone="warning">Deactivated</Badge>}
      {active && !hasPassword && !usesSignOn && !isDemoPerson(person) && (
        <span className="mr-1 text-xs text-muted-foreground">No password yet</span>
      )}
      {active && absence && (
        <Badge tone={hasBegun(absence) ? 'info' : 'neutral'} title={`${absence.substitute.name} stands in`}>
          <Plane aria-hidden />
          {describeAbsence(absence)}
        </Badge>
      )}
      {groups.slice(0, GROUPS_SHOWN).map((group) => (
        <Badge key={group}>
          <span className="max-w-32 truncate">{group}</span>
        </Badge>
      ))}
      {groups.length > GROUPS_SHOWN && <Badge title={groups.join(', ')}>+{groups.length - GROUPS_SHOWN}</Badge>}
    </div>
  )
}

function PersonMenu({ person, isViewer }: PersonProps): ReactNode {
  const [open, setOpen] = useState<'absence' | 'deactivation'>()
  const close = (): void => setOpen(undefined)
  const invitation = useInvitation()
  const reactivate = useChange(() => updateUserAction(person.id, { active: true }), {
    onSuccess: ({ name }) => toast.success(`${name} is active again.`),
    onError: ({ message }) => toast.error(message),
  })
  return (
    <>
      <DropdownMenu>
        <DropdownMenuTrigger asChild>
          <Button variant="ghost" size="sm" iconOnly aria-label={`More for ${person.name}`}>
            <Ellipsis />
          </Button>
        </DropdownMenuTrigger>
        <DropdownMenuContent>
          {person.active && !isViewer && (
            <DropdownMenuItem onSelect={() => invitation.invite(person)}>
              <Mail />
              {person.hasPassword ? 'Invite again' : 'Invite'}
            </DropdownMenuItem>
          )}
          {person.active && (
            <DropdownMenuItem onSelect={() => setOpen('absence')}>
              <Plane />
              Out of office
            </DropdownMenuItem>
          )}
          {person.active && !isViewer && (
            <DropdownMenuItem variant="danger" onSelect={() => setOpen('deactivation')}>
              <UserX />
              Deactivate
            </DropdownMenuItem>
          )}
          {!person.active && (
            <DropdownMenuItem onSelect={() => reactivate.mutate()}>
              <UserCheck />
              Reactivate
            </DropdownMenuItem>
          )}
        </DropdownMenuContent>
      </DropdownMenu>
      {invitation.dialog}
      {open === 'absence' && <AbsenceForm person={person} isOwn={isViewer} onClose={close} />}
      {open === 'deactivation' && <Deactivation person={person} onClose={close} />}
    </>
  )
}

function Deactivation({ person: { id, name }, onClose }: { person: UserView; onClose: () => void }): ReactNode {
  const details = useUser(id)
  const deactivate = useChange(() => updateUserAction(id, { active: false }), {
    onSuccess: () => toast.success(`${name} is deactivated.`),
  })
  return (
    <ConfirmDialog
      open
      onOpenChange={onClose}
      title={`Deactivate ${name}?`}
      description="Their sign-ins and API keys end, and no new task goes to them. What they did stays on the record, and you can reactivate them."
      confirmLabel="Deactivate"
      variant="danger"
      onConfirm={() => deactivate.mutateAsync()}
    >
      <Loaded query={details}>{(user) => <FateOfTasks user={user} />}</Loaded>
    </ConfirmDialog>
  )
}

function FateOfTasks({ user: { openTasks, successor } }: { user: UserDetails }): ReactNode {
  if (openTasks === 0) return <Callout>They have no open tasks.</Callout>
  const tasks = openTasks === 1 ? 'Their open task' : `Their ${openTasks.toLocaleString('en')} open tasks`
  if (successor) return <Callout>{`${tasks} will go to their manager, ${successor.name}.`}</Callout>
  return (
    <Callout tone="warning">
      They have no active manager. {tasks} will be blocked for an operator, unless somebody else who was asked can
      answer.
    </Callout>
  )
}
