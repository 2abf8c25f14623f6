'use client'

import { useRouter } from 'next/navigation'
import { type ReactNode, useRef, useState } from 'react'
import { toast } from 'sonner'
import { NewPasswordField } from '@/components/auth/new-password-field'
import { Checkbox } from '@/components/ui/checkbox'
import { ChoiceCards } from '@/components/ui/choice-cards'
import { Field } from '@/components/ui/field'
import type { ReadControl } from '@/components/ui/form'
import { FormDialog } from '@/components/ui/form-dialog'
import type { FormErrors } from '@/components/ui/form-errors'
import { Input } from '@/components/ui/input'
import { PersonPicker } from '@/components/ui/person-picker'
import { createUserAction, updateUserAction } from '@/lib/actions/users'
import { useChange } from '@/lib/queries/use-change'
import type { Role } from '@/lib/server/auth/actor'
import type { UserView } from '@/lib/server/services/users/views'
import { roleOptions } from './roles'
import { useInvitation } from './use-invitation'

interface PersonDialogProps {
  /** Whom to change. Without one, it adds a person. */
  person?: UserView
  isViewer?: boolean
  trigger: ReactNode
}

export function PersonDialog({ person, isViewer = false, trigger }: PersonDialogProps): ReactNode {
  const router = useRouter()
  const invitation = useInvitation()
  const wantsInvitation = useRef(false)

  function send(read: ReadControl): ReturnType<typeof savePerson> {
    wantsInvitation.current = read('invite') !== ''
    return savePerson(read, person)
  }
  const save = useChange(send, {
    onSuccess: (saved) => {
      toast.success(person ? `Saved the changes to ${saved.name}.` : `Added ${saved.name}.`)
      if (wantsInvitation.current) invitation.invite(saved)
      // The navigation shows the viewer's name, and depends on their role.
      if (isViewer) router.refresh()
    },
  })
  return (
    <>
      <FormDialog
        trigger={trigger}
        title={person ? `Edit ${person.name}` : 'Add a person'}
        description={person?.email}
        submitLabel={person ? 'Save changes' : 'Add person'}
        change={save}
        fields={['name', 'email', 'groups', 'manager', 'password']}
      >
        {(errors) => <PersonFields person={person} errors={errors} />}
      </FormDialog>
      {invitation.dialog}
    </>
  )
}

function PersonFields({ person, errors }: { person?: UserView; errors: FormErrors }): ReactNode {
  const [manager, setManager] = useState(person?.manager?.email ?? '')
  const [invites, setInvites] = useState(!person)
  return (
    <>
      <div className="grid gap-4 sm:auto-cols-fr sm:grid-flow-col">
        <Field label="Name" error={errors.of('name')}>
          <Input name="name" defaultValue={person?.name} autoComplete="off" required />
        </Field>
        {!person && (
          <Field label="Email" error={errors.of('email')}>
            <Input name="email" type="email" autoComplete="off" required />
          </Field>
        )}
      </div>
      <ChoiceCards legend="Role" name="role" defaultValue={person?.role ?? 'member'} options={roleOptions} />
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Manager" error={errors.of('manager')}>
          <PersonPicker name="manager" value={manager} onChange={setManager} exclude={person && [person.email]} />
        </Field>
        <Field label="Groups" help="Separated by commas." error={errors.of('groups')}>
          <Input
            name="groups"
            defaultValue={person?.groups.join(', ')}
            placeholder="finance, legal"
            autoComplete="off"
          />
        </Field>
      </div>
      {!person && (
        <Field inline label="Invite them" help="They get a link with which to set their own password.">
          <Checkbox name="invite" checked={invites} onCheckedChange={(checked) => setInvites(checked === true)} />
        </Field>
      )}
      {!invites && (
        <NewPasswordField
          label={person ? 'New password' : 'Password'}
          help={
            person
              ? 'It ends their sign-ins. Leave it empty to keep theirs.'
              : 'Or leave it empty, and invite them later.'
          }
          optional
          error={errors.of('password')}
        />
      )}
    </>
  )
}

function savePerson(read: ReadControl, person?: UserView): ReturnType<typeof updateUserAction> {
  const account = {
    name: read('name'),
    role: read('role') as Role,
    ...(read('password') !== '' && { password: read('password') }),
  }
  const manager = read('manager') || null
  const groups = read('groups')
    .split(',')
    .filter((group) => group.trim() !== '')
  if (!person) return createUserAction({ ...account, groups, manager, email: read('email') })

  // Left alone unless edited: a group may have a comma in its name, and a manager may have been deactivated.
  return updateUserAction(person.id, {
    ...account,
    ...(read('groups') !== person.groups.join(', ') && { groups }),
    ...(manager !== (person.manager?.email ?? null) && { manager }),
  })
}
