'use client'

import Link from 'next/link'
import { type ReactNode, useState } from 'react'
import { toast } from 'sonner'
import { Callout } from '@/components/ui/callout'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { Field } from '@/components/ui/field'
import type { ReadControl } from '@/components/ui/form'
import { FormDialog } from '@/components/ui/form-dialog'
import { Input } from '@/components/ui/input'
import { Loaded } from '@/components/ui/loaded'
import { PersonPicker } from '@/components/ui/person-picker'
import { changeGroupAction, deleteGroupAction } from '@/lib/actions/users'
import { useGroup } from '@/lib/queries/directory'
import { useChange } from '@/lib/queries/use-change'
import { people } from './counts'

export interface GroupDialogProps {
  name: string
  onClose: () => void
}

export function NewGroup({ onClose }: { onClose: () => void }): ReactNode {
  const [member, setMember] = useState('')
  const create = useChange((read: ReadControl) => changeGroupAction(read('name'), { add: [member] }), {
    onSuccess: ({ name, members }) => toast.success(`The group “${name}” has ${people(members)}.`),
  })
  return (
    <FormDialog title="New group" submitLabel="Create group" change={create} fields={['add']} onClose={onClose}>
      {(errors) => (
        <>
          <Field label="Name">
            <Input name="name" placeholder="finance" autoComplete="off" maxLength={200} required />
          </Field>
          <Field label="First member" help="A group exists for as long as it has a member." error={errors.of('add')}>
            <PersonPicker required value={member} onChange={setMember} />
          </Field>
        </>
      )}
    </FormDialog>
  )
}

export function RenameGroup({ name, onClose }: GroupDialogProps): ReactNode {
  const rename = useChange((read: ReadControl) => changeGroupAction(name, { name: read('name') }))
  return (
    <FormDialog
      title={`Rename “${name}”`}
      submitLabel="Rename group"
      change={rename}
      fields={['name']}
      onClose={onClose}
    >
      {(errors) => (
        <>
          <Field label="Name" error={errors.of('name')}>
            <Input name="name" defaultValue={name} autoComplete="off" maxLength={200} required />
          </Field>
          <GroupUse name={name} />
        </>
      )}
    </FormDialog>
  )
}

export function DeleteGroup({ name, onClose }: GroupDialogProps): ReactNode {
  const remove = useChange(() => deleteGroupAction(name))
  return (
    <ConfirmDialog
      open
      onOpenChange={onClose}
      title={`Delete “${name}”?`}
      description="Its members keep their accounts, and the tasks that they have."
      confirmLabel="Delete group"
      variant="danger"
      onConfirm={() => remove.mutateAsync()}
    >
      <GroupUse name={name} />
    </ConfirmDialog>
  )
}

/** What would break if the group went by this name no more. */
function GroupUse({ name }: { name: string }): ReactNode {
  return (
    <Loaded query={useGroup(name)}>
      {({ workflows }) =>
        workflows.length === 0 ? (
          <p className="text-muted-foreground">No live workflow names this group.</p>
        ) : (
          <Callout tone="warning" title="Live workflows name this group">
            They will find nobody under group:{name}, until they are changed and published again.
            <ul className="mt-1 list-inside list-disc">
              {workflows.map(({ key, name: title }) => (
                <li key={key}>
                  <Link prefetch={false} href={`/workflows/${key}`} className="underline">
                    {title}
                  </Link>
                </li>
              ))}
            </ul>
          </Callout>
        )
      }
    </Loaded>
  )
}
