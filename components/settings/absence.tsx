'use client'

import { Plane } from 'lucide-react'
import { Slot } from 'radix-ui'
import { type ReactNode, useState } from 'react'
import { toast } from 'sonner'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Card, CardContent, CardHeader } from '@/components/ui/card'
import { Field } from '@/components/ui/field'
import type { ReadControl } from '@/components/ui/form'
import { FormDialog } from '@/components/ui/form-dialog'
import { Input } from '@/components/ui/input'
import { Loaded } from '@/components/ui/loaded'
import { PersonPicker } from '@/components/ui/person-picker'
import { RowIcon } from '@/components/ui/rows'
import { endAbsenceAction, setAbsenceAction } from '@/lib/actions/users'
import { useOwnAccount } from '@/lib/queries/directory'
import { useChange } from '@/lib/queries/use-change'
import type { Absence, UserView } from '@/lib/server/services/users/views'
import { dayOf, daysOf, describeAbsence, hasBegun, toPeriod } from './absence-days'

/** Sets or ends the viewer's own absence. */
export function AbsenceDialog({ trigger }: { trigger: ReactNode }): ReactNode {
  const [isOpen, setOpen] = useState(false)
  const account = useOwnAccount()

  async function open(): Promise<void> {
    const { error } = account.data ? account : await account.refetch()
    if (error && !account.data) toast.error(error.message)
    else setOpen(true)
  }

  return (
    <>
      <Slot.Root aria-haspopup="dialog" onClick={open}>
        {trigger}
      </Slot.Root>
      {isOpen && account.data && <AbsenceForm person={account.data} isOwn onClose={() => setOpen(false)} />}
    </>
  )
}

interface AbsenceFormProps {
  person: UserView
  isOwn: boolean
  onClose: () => void
}

export function AbsenceForm({ person, isOwn, onClose }: AbsenceFormProps): ReactNode {
  const { absence } = person
  const today = dayOf(new Date())
  const days = absence ? daysOf(absence) : { first: today, last: '' }
  const [first, setFirst] = useState(days.first)
  const [substitute, setSubstitute] = useState(absence?.substitute.email ?? '')

  function send(read: ReadControl): ReturnType<typeof setAbsenceAction> {
    const { from, until } = toPeriod(first, read('until'))
    // A day that is not edited keeps its moment, which may be the midnight of another time zone.
    return setAbsenceAction(person.id, {
      from: absence && first === days.first ? absence.from : from,
      until: absence && read('until') === days.last ? absence.until : until,
      substitute,
    })
  }
  const save = useChange(send, { onSuccess: ({ absence }) => absence && toast.success(summaryOf(absence)) })
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll('_', ' ')

  return (
    <FormDialog
      title={isOwn ? 'Out of office' : `Out of office: ${person.name}`}
      description={`On these days ${isOwn ? 'your' : 'their'} open and new tasks go to a substitute.`}
      submitLabel="Save absence"
      change={save}
      fields={['from', 'until', 'substitute']}
      onClose={onClose}
    >
      {(errors) => (
        <>
          <div className="grid grid-cols-2 gap-x-4 gap-y-1.5">
            <Field label="First day" error={errors.of('from')}>
              <Input
                type="date"
                required
                max="9999-12-30"
                value={first}
                onChange={({ target }) => setFirst(target.value)}
              />
            </Field>
            <Field label="Last day" error={errors.of('until')}>
              <Input
                type="date"
                name="until"
                required
                min={[first, today].sort()[1]}
                max="9999-12-30"
                defaultValue={days.last}
              />
            </Field>
            <p className="col-span-2 text-xs text-muted-foreground">Whole days, in your time zone ({zone}).</p>
          </div>
          <Field label="Substitute" help="Tasks that have gone to them stay there." error={errors.of('substitute')}>
            <PersonPicker required value={substitute} onChange={setSubstitute} exclude={[person.email]} />
          </Field>
          {absence && (
            <Callout action={<EndButton id={person.id} absence={absence} onEnded={onClose} />}>
              {summaryOf(absence)}
            </Callout>
          )}
        </>
      )}
    </FormDialog>
  )
}

function summaryOf(absence: Absence): string {
  return `${describeAbsence(absence)}. ${absence.substitute.name} stands in.`
}

function EndButton({ id, absence, onEnded }: { id: string; absence: Absence; onEnded?: () => void }): ReactNode {
  const end = useChange(() => endAbsenceAction(id), {
    onSuccess: () => {
      toast.success('The absence has ended.')
      onEnded?.()
    },
    onError: ({ message }) => toast.error(message),
  })
  return (
    <Button size="sm" loading={end.isPending} onClick={() => end.mutate()}>
      {hasBegun(absence) ? 'End now' : 'Call off'}
    </Button>
  )
}

export function AbsenceCard(): ReactNode {
  const account = useOwnAccount()
  const trigger = <Button>{account.data?.absence ? 'Change absence' : 'Set absence'}</Button>
  return (
    <Card>
      <CardHeader
        title="Out of office"
        description="While you are away, a substitute gets your tasks."
        actions={<AbsenceDialog trigger={trigger} />}
      />
      <CardContent>
        <Loaded query={account}>
          {({ id, absence }) =>
            absence ? (
              <div className="flex items-center gap-3">
                <RowIcon icon={Plane} />
                <p className="wrap-anywhere min-w-0 flex-1">{summaryOf(absence)}</p>
                <EndButton id={id} absence={absence} />
              </div>
            ) : (
              <p className="text-muted-foreground">No absence is planned.</p>
            )
          }
        </Loaded>
      </CardContent>
    </Card>
  )
}
