'use client'

import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { toast } from 'sonner'
import { NewPasswordField } from '@/components/auth/new-password-field'
import { ChoiceCards } from '@/components/ui/choice-cards'
import { Field } from '@/components/ui/field'
import type { ReadControl } from '@/components/ui/form'
import { FormDialog } from '@/components/ui/form-dialog'
import { Input } from '@/components/ui/input'
import { Select } from '@/components/ui/select'
import { createUserAction, updateUserAction } from '@/lib/actions/users'
import { useChange } from '@/lib/queries/use-change'
import type { Role } from '@/lib/server/auth/actor'
import type { UserView } from '@/lib/server/services/users/views'
import { roleOptions } from './roles'

interface PersonDialogProps {
  /** Whom to change. Without one, it adds a person. */
  person?: UserView
  isViewer?: boolean
  trigger: ReactNode
}

export function PersonDialog({ person, isViewer = false, trigger }: PersonDialogProps): ReactNode {
  const router = useRouter()
  const save = useChange((read: ReadControl) => savePerson(read, person), {
    onSuccess: ({ name }) => {
      toast.success(person ? `Saved the changes to ${name}.` : `${name} can sign in now.`)
      // The navigation shows the viewer's name, and depends on their role.
      if (isViewer) router.refresh()
    },
  })
  return (
    <FormDialog
      trigger={trigger}
      title={person ? `Edit ${person.name}` : 'Add a person'}
      description={person?.email}
      submitLabel={person ? 'Save changes' : 'Add person'}
      change={save}
      fields={['name', 'email', 'groups', 'password']}
    >
      {(errors) => (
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
          <Field
            label="Groups"
            help="Separated by commas. An approval can go to a whole group."
            error={errors.of('groups')}
          >
            <Input
              name="groups"
              defaultValue={person?.groups.join(', ')}
              placeholder="finance, legal"
              autoComplete="off"
            />
          </Field>
          {person && !isViewer && (
            <Field label="Access" help="Deactivating ends their sign-ins and API keys, and no new task goes to them.">
              <Select name="access" defaultValue={person.active ? 'active' : 'deactivated'}>
                <option value="active">Active</option>
                <option value="deactivated">Deactivated</option>
              </Select>
            </Field>
          )}
          <NewPasswordField
            label={person ? 'New password' : 'Password'}
            help={person ? 'It ends their sign-ins. Leave it empty to keep theirs.' : 'Pass it on to them yourself.'}
            optional={person !== undefined}
            error={errors.of('password')}
          />
        </>
      )}
    </FormDialog>
  )
}

function savePerson(read: ReadControl, person?: UserView): ReturnType<typeof updateUserAction> {
  const account = { name: read('name'), role: read('role') as Role }
  const groups = read('groups')
    .split(',')
    .filter((group) => group.trim() !== '')
  if (!person) return createUserAction({ ...account, groups, email: read('email'), password: read('password') })

  return updateUserAction(person.id, {
    ...account,
    active: read('access') !== 'deactivated',
    // Left alone unless it was edited, so that a group with a comma in its name is not split.
    ...(read('groups') !== person.groups.join(', ') && { groups }),
    ...(read('password') !== '' && { password: read('password') }),
  })
}
